// The CPU time of reading and validating the objects of one YAML file, in a process that has just
// started: `npx tsx bench/validation.ts FILE`. Another validator can be given the same file.
import { readFileSync } from 'node:fs'

function cpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

const text = readFileSync(process.argv[2] ?? '', 'utf8')
const { objectOf, parseYaml, splitDocuments } = await import('../src/manifests/render/go-yaml.js')
const { toApplied } = await import('../src/manifests/render/post-build.js')
const { inventoryOf, scopesOf } = await import('../src/manifests/diff/inventory.js')
const { Validation } = await import('../src/manifests/findings/validation.js')

const started = cpuMs()
const objects = splitDocuments(text)
  .flatMap((document) => parseYaml(document))
  .map(({ value }) => toApplied(objectOf(value), {}).object)
const read = cpuMs()
const place = { id: 'a/a', name: 'a', namespace: 'a', path: '.', prune: false, force: false }
const built = { outcome: 'built', objects, charts: [], unknownFields: [] } as const
const render = { kustomizations: [{ ...place, ...built }] }
const inventory = inventoryOf(render, scopesOf([render]))
const validation = new Validation(inventory)
const findings = inventory.entries.flatMap((entry) => validation.findings(entry, {}))
console.log({
  objects: objects.length,
  findings: findings.length,
  readingMs: Math.round(read - started),
  validatingMs: Math.round(cpuMs() - read),
})
