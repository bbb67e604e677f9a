import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, it } from 'vitest'

const STATIC_IMPORT = /^(?:import|export) (?!type )(?:[^'=]+ from )?'([^']+)'/gm

/** The files and packages that are loaded with `entry`. The bundle makes a chunk of each `import()`. */
function loadedWith(entry: string) {
  const loaded = new Set([entry])
  for (const file of loaded) {
    if (!file.startsWith('src/')) continue
    const source = readFileSync(new URL(`../${file}`, import.meta.url), 'utf8')
    for (const [, name = ''] of source.matchAll(STATIC_IMPORT)) {
      const path = posix.join(posix.dirname(file), name.replace(/\.js$/, '.ts'))
      loaded.add(name.startsWith('.') ? path : name)
    }
  }
  return [...loaded]
}

const atStart = loadedWith('src/main.ts')

it('starts with only the packages that every run needs', () => {
  expect(atStart.filter((name) => !/^(src\/|node:)/.test(name)).sort()).toEqual([
    '@actions/core',
    'fastest-levenshtein',
    'p-limit',
    'yaml',
    'zod',
  ])
})

it.each([
  ['the manifest check', 'src/commands/check.ts', /^src\/commands\/check/],
  ['building manifests', 'src/kinds/flux/plan/manifests/checker.ts', /^src\/manifests\//],
  ['git', 'src/services/git/git.ts', /^src\/services\/git\//],
  ['status', 'src/commands/status.ts', /^src\/commands\/status/],
  ['export', 'src/commands/export.ts', /^src\/.*\/export/],
  ['previews', 'src/previews/preview.ts', /^src\/previews\/(?!comments|formats)/],
  ['the command line', 'src/cli.ts', /^src\/(cli|hosts\/terminal)/],
  ['writing Arc clusters', 'src/kinds/arc-cluster/resource.ts', /arc-cluster\/(resource|proposal)/],
  ['writing GKE clusters', 'src/kinds/gke-cluster/resource.ts', /gke-cluster\/(resource|google)/],
])('loads the code for %s only on demand', (_feature, entry, files) => {
  expect(loadedWith(entry)).toContainEqual(expect.stringMatching(files))
  expect(atStart.filter((file) => files.test(file))).toEqual([])
})
