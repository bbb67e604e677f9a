// Writes the files that are made from the source: `npx tsx scripts/generate.ts`.
import { writeFileSync } from 'node:fs'
import { generatedFiles } from './generated/files.js'

for (const [path, content] of Object.entries(await generatedFiles())) {
  writeFileSync(new URL(`../${path}`, import.meta.url), content)
  console.log(`Wrote ${path}`)
}
