// Builds dist/ with ncc. Most of a short run is spent loading code, so each `import()` is a chunk.
//
// package.json runs this as `prebuild`, and leaves `build` empty. To install a package that has a
// `build` script from a Git URL, npm first installs all its development tools. And
// `bundleDependencies` keeps npm from fetching packages that dist/ already holds.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import process from 'node:process'
import ncc from '@vercel/ncc'
import { transformSync } from 'esbuild'

const folder = process.argv[2] ?? 'dist'

// The toolkit imports undici for a `fetch` that the action replaces with its own transport. Loading
// undici would make a run that changes nothing about a fifth slower, so the bundle leaves it out.
const NO_UNDICI = `export class ProxyAgent {}
export function fetch() {
  throw new Error('undici is not in the bundle. Send requests through the transport.')
}
`

// MSAL signs with this only for a client certificate, which the action never takes. It and its
// own packages would slow every sign-in.
const NO_JWT = `export default {
  sign() {
    throw new Error('jsonwebtoken is not in the bundle.')
  },
}
`

// The action and the command line start from one bundle, so that the core ships once.
const ACTION = `import { startAction } from './main.js'
await startAction()
`
const COMMAND_LINE = `#!/usr/bin/env node
import { fileURLToPath } from 'node:url'
import { startCommandLine } from './main.js'
await startCommandLine(fileURLToPath(new URL('..', import.meta.url)))
`

const { code, assets } = await ncc(resolve('src/main.ts'), {
  filename: 'main.js',
  quiet: true,
  cache: false,
  transpileOnly: true,
  // The CommonJS builds of the ARM SDKs would bring a second copy of the Azure core packages.
  mainFields: ['module', 'main'],
  externals: { undici: './no-undici.js', jsonwebtoken: './no-jwt.js' },
})
// @azure/identity would open a browser with this program, in a sign-in that the action never uses.
delete assets['xdg-open']

// ncc would minify only the first chunk. Less text, and all of it ASCII, is read faster.
const chunks = Object.entries({ ...assets, 'main.js': { source: code } }).map(
  ([name, { source }]) => [
    name,
    {
      source: name.endsWith('.js')
        ? transformSync(source.toString(), { minify: true, target: 'node20' }).code
        : source,
    },
  ],
)

const files = {
  ...Object.fromEntries(chunks),
  'index.js': { source: ACTION },
  'cli.js': { source: COMMAND_LINE },
  'no-undici.js': { source: NO_UNDICI },
  'no-jwt.js': { source: NO_JWT },
}
rmSync(folder, { recursive: true, force: true })
mkdirSync(folder, { recursive: true })
for (const [name, { source }] of Object.entries(files)) {
  writeFileSync(join(folder, name), source, { mode: name === 'cli.js' ? 0o755 : 0o644 })
}
