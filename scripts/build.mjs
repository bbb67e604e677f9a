// Builds dist/ with ncc. Most of a short run is spent parsing code, so little of it is loaded.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import process from 'node:process'
import ncc from '@vercel/ncc'

const folder = process.argv[2] ?? 'dist'
const shared = { minify: true, quiet: true, cache: false }

// The toolkit imports all of undici, which only calls to GitHub's API use.
const UNDICI_ON_DEMAND = `import { createRequire } from 'node:module'
const undici = () => createRequire(import.meta.url)('./undici.cjs')
export const fetch = (...request) => undici().fetch(...request)
export function ProxyAgent(options) {
  return new (undici().ProxyAgent)(options)
}
`

const action = await ncc(resolve('src/main.ts'), {
  ...shared,
  transpileOnly: true,
  // The CommonJS builds of the ARM SDKs would bring a second copy of the Azure core packages.
  mainFields: ['module', 'main'],
  externals: { undici: './undici-on-demand.js' },
})
const undici = await ncc(createRequire(import.meta.url).resolve('undici'), {
  ...shared,
  esm: false,
})

const files = {
  ...action.assets,
  'index.js': { source: action.code },
  'undici.cjs': { source: undici.code },
  'undici-on-demand.js': { source: UNDICI_ON_DEMAND },
}
rmSync(folder, { recursive: true, force: true })
mkdirSync(folder, { recursive: true })
for (const [name, { source, permissions }] of Object.entries(files)) {
  writeFileSync(join(folder, name), source, { mode: permissions })
}
