// Makes one seeded mistake at a time in real manifests, and compares the check's answer with that of
// a real API server, reached through Flux's own apply code.
// Usage: tsx e2e/api-server/mutations.ts FOLDER... [--seed 1] [--count 300] [--answers FILE]
// `--answers` keeps what the server said, so that a second run of the same seed is quick.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { parseAllDocuments, stringify } from 'yaml'
import type { Manifest } from '../../sandbox/flux/manifest.js'
import { checkManifests } from '../../src/manifests/findings/check.js'
import type { Facts } from '../../src/manifests/findings/finding.js'
import type { Render } from '../../src/manifests/objects.js'
import { KNOWN_APIS } from '../../src/manifests/schemas/catalog.js'
import { enterLoopbackNamespace } from '../isolation.js'
import { type ApiServer, withApiServer } from './api-server.js'
import { mutate, type Pick } from './mutate.js'
import { renderText } from './render-text.js'

const NAMESPACE = 'shop'
const MAX_OBJECT_LENGTH = 20_000
const LEAST_CAUGHT = 0.95
/** Flux sends nothing for an object whose name, kind or `apiVersion` is not text. */
const LEFT_OUT = 'It never gets there.'
/** Warnings that come from checking an object without the rest of its repository. */
const ABOUT_NEIGHBOURS = /multi-tenancy|do not declare(?! its namespace)/

/** What each command knows of the cluster. */
const VIEWS: Record<string, Facts> = {
  check: {},
  plan: { kubernetesVersion: '1.34', extensionVersion: '1.24.1', enforcesMultiTenancy: false },
}

enterLoopbackNamespace()
const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '300' },
    answers: { type: 'string' },
  },
})

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest()
const yamlOf = (object: object): string =>
  stringify(object, { version: '1.1', aliasDuplicateObjects: false })

let draws = 0
const pick: Pick = (choices) =>
  choices[digestOf(`${options.seed} ${draws++}`).readUInt32BE() % choices.length] as never

function objectsIn(folder: string): Manifest[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.ya?ml$/.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name))
  return files
    .sort()
    .map((file) => readFileSync(file, 'utf8'))
    .filter((text) => !/^sops:|^\s*\{\{/m.test(text))
    .flatMap((text) => [...parseAllDocuments(text, { merge: true, logLevel: 'silent' })])
    .filter(({ errors }) => errors.length === 0)
    .map((document) => JSON.parse(JSON.stringify(document.toJS())))
    .filter((object) => object?.apiVersion && object.kind && object.metadata?.name)
}

const all = folders.flatMap(objectsIn)
const isDefinition = ({ apiVersion, kind }: Manifest): boolean =>
  apiVersion === 'apiextensions.k8s.io/v1' && kind === 'CustomResourceDefinition'
const groupOf = (object: Manifest): string => object.apiVersion.split('/')[0] ?? ''
const definitions = new Map(
  all
    .filter((object) => isDefinition(object) && !object.metadata.name.includes('fluxcd.io'))
    .map((object) => {
      const { group, names } = object.spec as { group: string; names: { kind: string } }
      return [`${group}/${names.kind}`, object]
    }),
)
const definitionOf = (object: Manifest) => definitions.get(`${groupOf(object)}/${object.kind}`)

// Only the kinds that the server can judge. A definition that it has installed would be an update.
const subjects = all
  .filter(
    (object) => KNOWN_APIS.includes(`${object.apiVersion}/${object.kind}`) || definitionOf(object),
  )
  .filter((object) => !isDefinition(object) && !JSON.stringify(object).includes('${'))
  .filter((object) => JSON.stringify(object).length < MAX_OBJECT_LENGTH)
  .map((object) => ({ ...object, metadata: { ...object.metadata, namespace: NAMESPACE } }))
const kinds = [...new Set(subjects.map(({ kind }) => kind))].map((kind) =>
  subjects.filter((object) => object.kind === kind),
)
// A common kind comes up more often than a rare one, but does not crowd it out.
const lots = kinds.flatMap((objects) =>
  Array<Manifest[]>(Math.ceil(Math.sqrt(objects.length))).fill(objects),
)

const answers: Record<string, string> =
  options.answers && existsSync(options.answers)
    ? JSON.parse(readFileSync(options.answers, 'utf8'))
    : {}
const installed = new Map<Manifest, Render['kustomizations']>()

/** Empty if the server accepts the object. */
function refusalOf(server: ApiServer, object: object): string {
  const text = yamlOf(object)
  const subject = { files: { 'object.yaml': text }, path: '.', namespace: NAMESPACE }
  const ask = (): string => {
    const { status, error } = server.diff(subject)
    return [LEFT_OUT, ''][status ?? 2] ?? error
  }
  const answer = (answers[digestOf(text).toString('hex')] ??= ask())
  if (options.answers) writeFileSync(options.answers, JSON.stringify(answers))
  return answer
}

/** Gives the server an object's definition, and the check a kustomization that holds it. */
async function define(server: ApiServer, object: Manifest): Promise<Render['kustomizations']> {
  const definition = definitionOf(object)
  if (!definition) return []
  if (!installed.has(definition)) {
    server.apply(definition)
    // `kubectl wait` fails on a definition that has no conditions yet.
    const status = ['get', 'crd', definition.metadata.name, '-o', 'jsonpath={.status.conditions}']
    while (!server.kubectl(status).includes('InitialNamesAccepted')) await sleep(200)
    const render = await renderText(yamlOf(definition), { name: 'definitions' })
    installed.set(definition, render.kustomizations)
  }
  return installed.get(definition) ?? []
}

await withApiServer(async (server) => {
  server.addConfiguration(NAMESPACE, 'cluster')
  // No controller is there to make the account that a Pod gets by default.
  server.apply({
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: { name: 'default', namespace: NAMESPACE },
  })
  const rows = Object.entries(VIEWS).map(([command, facts]) => ({
    facts,
    row: {
      command,
      accepted: 0,
      falselyFailed: 0,
      refused: 0,
      failed: 0,
      onlyWarned: 0,
      missed: 0,
    },
  }))
  for (let done = 0; done < Number(options.count);) {
    const original = pick(pick(lots))
    const beside = await define(server, original)
    const { mutant, title } = mutate(original, pick)
    const refusal = refusalOf(server, mutant)
    if (refusal === LEFT_OUT) continue
    // Such as a patch, which is no whole object.
    if (refusal && refusalOf(server, original)) continue
    done++
    const { kustomizations } = await renderText(yamlOf(mutant))
    for (const { facts, row } of rows) {
      const desired = { kustomizations: [...beside, ...kustomizations] }
      const { failures, warnings } = checkManifests(facts, { desired })
      const told = warnings.filter(({ message }) => !ABOUT_NEIGHBOURS.test(message))
      let result: keyof typeof row | undefined = failures[0] ? 'falselyFailed' : undefined
      if (refusal) result = failures[0] ? 'failed' : told[0] ? 'onlyWarned' : 'missed'
      row[refusal ? 'refused' : 'accepted']++
      if (result) row[result]++
      if (!result || result === 'failed') continue
      console.log(`${row.command} ${result}: ${original.kind} ${original.metadata.name}, ${title}`)
      console.log(`  API server: ${refusal.slice(0, 400) || 'accepts it'}`)
      console.log(`  check:      ${(failures[0] ?? told[0])?.message ?? 'nothing'}`)
    }
  }
  console.log(`Seed ${options.seed}, on ${subjects.length} objects of ${kinds.length} kinds:`)
  console.table(rows.map(({ row }) => row))
  const isMet = rows.every(
    ({ row }) =>
      row.falselyFailed === 0 && row.failed + row.onlyWarned >= row.refused * LEAST_CAUGHT,
  )
  if (!isMet) process.exitCode = 1
})
