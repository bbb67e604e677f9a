import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseAllDocuments } from 'yaml'
import type { Render } from '../../src/manifests/objects.js'
import type { Configuration } from '../../src/manifests/render/declared.js'
import { machine } from './machine.js'

interface Manifest {
  apiVersion: string
  kind: string
  metadata: { name: string; namespace?: string; labels?: Record<string, string> }
  data?: object
  stringData?: object
}

export const SOURCE = { name: 'flux-system', namespace: 'flux-system' }

export function configurationOf(path: string, substitute?: Record<string, string>): Configuration {
  return {
    ...SOURCE,
    kustomizations: [{ name: 'root', path, prune: true, force: false, substitute }],
  }
}

/** The arguments of `flux build`. They name a file, which is written to `home`. */
export function fluxBuildArguments(
  home: string,
  copy: string,
  path: string,
  spec: object = {},
  isRecursive = true,
): string[] {
  const file = join(home, 'kustomization.json')
  const kustomization = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: 'root', namespace: SOURCE.namespace },
    spec: { path, sourceRef: { kind: 'GitRepository', name: SOURCE.name }, ...spec },
  }
  writeFileSync(file, JSON.stringify(kustomization))
  return [
    ...['build', 'kustomization', 'root', '--dry-run', `--recursive=${isRecursive}`],
    ...['--path', join(copy, path), '--kustomization-file', file],
    ...['--local-sources', `GitRepository/${SOURCE.namespace}/${SOURCE.name}=${copy}`],
  ]
}

/**
 * What `flux build --recursive` prints, or its error. It rewrites kustomization files in place, so
 * `copy` must be a copy, and only one build may run on it at a time.
 */
export function runFluxBuild(
  copy: string,
  path: string,
  spec: object = {},
  isRecursive = true,
): string | Error {
  const home = mkdtempSync(join(tmpdir(), 'flux-build-'))
  const { error, status, stdout, stderr } = spawnSync(
    'flux',
    fluxBuildArguments(home, copy, path, spec, isRecursive),
    { env: { PATH: machine.path, HOME: home }, encoding: 'utf8', maxBuffer: Infinity },
  )
  rmSync(home, { recursive: true })
  if (error) throw error
  return status === 0 ? stdout : new Error(stderr.trim())
}

/** Flux quotes whatever YAML 1.2 could mistake, so its output needs no special parser. */
export function fluxObjects(output: string): string[] {
  const objects = parseAllDocuments(output).map((document) => document.toJS() as Manifest | null)
  return objects.flatMap((object) => (object ? [comparable(object)] : [])).sort()
}

export function ourObjects({ kustomizations }: Render): string[] {
  return kustomizations
    .flatMap((it) => (it.outcome === 'built' ? it.objects : []))
    .map(({ content }) => comparable(content as unknown as Manifest))
    .sort()
}

/** Sorted JSON, without the labels that name the owner, and with only the keys of a Secret. */
function comparable({ metadata: { labels, ...metadata }, ...rest }: Manifest): string {
  const own = Object.entries(labels ?? {}).filter(
    ([label]) => !/^kustomize\.toolkit\.fluxcd\.io\/name(space)?$/.test(label),
  )
  const keys = (data?: object): string[] => Object.keys(data ?? {}).sort()
  const object = {
    ...rest,
    ...(rest.kind === 'Secret' && { data: keys(rest.data), stringData: keys(rest.stringData) }),
    metadata: { ...metadata, labels: Object.fromEntries(own) },
  }
  return JSON.stringify(object, (_, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  )
}
