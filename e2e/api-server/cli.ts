import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import type { Overlay } from '../../sandbox/flux/build.js'
import type { Variables } from '../../sandbox/flux/envsubst.js'
import { parseAsFlux } from '../../sandbox/flux/go-yaml.js'
import type { Manifest } from '../../sandbox/flux/manifest.js'
import { requireProgram } from '../../sandbox/programs.js'
import { withFolder } from '../../sandbox/sources/folder.js'
import type { Files } from '../../sandbox/sources/server.js'

/** The fields of a Flux Kustomization that a comparison may set. */
export interface Spec extends Overlay {
  postBuild?: { substitute: Variables }
  force?: boolean
}

export interface Subject {
  files: Files
  path: string
  name?: string
  namespace?: string
  spec?: Spec
}

const OWNER_LABEL = /^kustomize\.toolkit\.fluxcd\.io\/name(space)?$/

function runFlux(args: string[], env: Variables, input?: string) {
  const options = { env, input, encoding: 'utf8', maxBuffer: Infinity } as const
  const { error, status, stdout, stderr } = spawnSync(requireProgram('flux'), args, options)
  if (error) throw error
  return { status, stdout, error: stderr.replace(/^.*✗ /s, '').trimEnd() }
}

export function kustomizationOf({ name = 'shop-app', namespace = 'shop', spec }: Subject) {
  return {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name, namespace },
    spec: { interval: '10m', sourceRef: { kind: 'GitRepository', name }, prune: false, ...spec },
  }
}

/** `flux build` and `flux diff` rewrite the kustomization file in place, so each gets a copy. */
export function runOnCopy(command: 'build' | 'diff', subject: Subject, flags: string[]) {
  const { files, path } = subject
  const { name, namespace } = kustomizationOf(subject).metadata
  const kustomization = JSON.stringify(kustomizationOf(subject))
  const copy = Object.entries(files).map(([file, text]) => [`repository/${file}`, text])
  return withFolder({ ...Object.fromEntries(copy), 'spec.json': kustomization }, (folder) => {
    const root = join(folder, 'repository')
    const where = ['--path', join(root, path), '--kustomization-file', join(folder, 'spec.json')]
    const args = [command, 'kustomization', name, '-n', namespace, ...where, ...flags]
    return { ...runFlux(args, { HOME: folder }), root }
  })
}

function withoutOwnerLabels({ metadata: { labels, ...metadata }, ...rest }: Manifest): Manifest {
  const own = Object.entries(labels ?? {}).filter(([label]) => !OWNER_LABEL.test(label))
  const kept = own.length > 0 ? { labels: Object.fromEntries(own) } : {}
  return { ...rest, metadata: { ...metadata, ...kept } }
}

/** The objects that `flux build` gives without a cluster, or its error with `<root>` for the copy. */
export function fluxBuild(subject: Subject): Manifest[] | string {
  const { status, stdout, error, root } = runOnCopy('build', subject, ['--dry-run'])
  if (status !== 0) return error.replaceAll(root, '<root>')
  const documents = stdout.split(/^---\n/m).filter((text) => text.trim())
  return documents.map((text) => withoutOwnerLabels(parseAsFlux(text) as Manifest))
}

export function fluxEnvsubst(text: string, variables: Variables): string | Error {
  const { status, stdout, error } = runFlux(['envsubst'], variables, text)
  return status === 0 ? stdout : new Error(error)
}
