// Writes THIRD_PARTY_NOTICES.md from the lockfile: `npm run notices`. With --check, only compares.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const FILE = 'THIRD_PARTY_NOTICES.md'
const INTRODUCTION = `# Third-party notices

<!-- Generated from package-lock.json by scripts/notices.ts. -->

\`dist/\` is built from this project's source and from the packages below, not all of which end up in it. Packages whose notices are the same stand together.

\`src/manifests/schemas/generated/\`, which is in \`dist/\` too, is derived from the OpenAPI schemas of [Kubernetes](https://github.com/kubernetes/kubernetes) (Copyright The Kubernetes Authors) and the CustomResourceDefinitions of [Flux](https://github.com/fluxcd/flux2) (Copyright The Flux authors). Both are under the [Apache License 2.0](https://www.apache.org/licenses/LICENSE-2.0). \`scripts/schemas.ts\` reads them from the running programs, and leaves out the descriptions and the status.`

interface Locked {
  version: string
  license?: string
  dev?: boolean
}

function noticeOf(folder: string, { license }: Locked): string {
  const texts = readdirSync(folder)
    .filter((name) => /^(licen[cs]e|notice|copying|copyright)/i.test(name))
    .sort()
    .map((name) =>
      readFileSync(join(folder, name), 'utf8')
        .replace(/[ \t\r]+$/gm, '')
        .trim(),
    )
  if (texts.length > 0) return texts.join('\n\n')
  if (!license) throw new Error(`${folder} names no licence.`)
  return `The package names the licence ${license}, and ships no text for it.`
}

const locked: Record<string, Locked> = JSON.parse(
  readFileSync('package-lock.json', 'utf8'),
).packages
const packagesByNotice = new Map<string, Set<string>>()
for (const [folder, entry] of Object.entries(locked)) {
  if (!folder || entry.dev) continue
  const notice = noticeOf(folder, entry)
  const name = folder.split('node_modules/').at(-1)
  const line = `- \`${name}\` ${entry.version}${entry.license ? ` (${entry.license})` : ''}`
  packagesByNotice.set(notice, (packagesByNotice.get(notice) ?? new Set<string>()).add(line))
}
const sections = [...packagesByNotice].map(
  ([notice, lines]) => `${[...lines].join('\n')}\n\n\`\`\`text\n${notice}\n\`\`\``,
)
const text = `${[INTRODUCTION, ...sections].join('\n\n---\n\n')}\n`

if (!process.argv.includes('--check')) writeFileSync(FILE, text)
else if (readFileSync(FILE, 'utf8') === text) console.log(`${FILE} matches the lockfile.`)
else {
  console.error(`${FILE} does not match the lockfile. Commit \`npm run notices\`.`)
  process.exitCode = 1
}
