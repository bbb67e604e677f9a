import { grouped } from '../diff/inventory.js'
import type { Json, JsonObject } from '../objects.js'
import { type Artifact, pathInSource } from './artifact.js'
import { objectOf, textOf } from './go-yaml.js'
import type { Kustomize } from './kustomize.js'
import { Mentions } from './mentions.js'

/** The name and the namespace of a GitRepository. */
export interface SourceName {
  readonly name: string
  readonly namespace: string
}

interface Reference extends SourceName {
  readonly path: string
  readonly isKustomization: boolean
}

function referenceIn({ apiVersion, kind, metadata, spec }: JsonObject): Reference[] {
  if (!textOf(apiVersion)?.includes('.toolkit.fluxcd.io/')) return []
  const isKustomization = kind === 'Kustomization'
  const holder = objectOf(isKustomization ? spec : objectOf(objectOf(spec).chart).spec)
  const sourceRef = objectOf(holder.sourceRef)
  const name = textOf(sourceRef.name)
  const namespace = textOf(sourceRef.namespace ?? objectOf(metadata).namespace)
  if (sourceRef.kind !== 'GitRepository' || !name || !namespace) return []
  const path = pathInSource(textOf(holder.path ?? holder.chart) ?? '.')
  return `${name}${namespace}`.includes('${') ? [] : [{ name, namespace, path, isKustomization }]
}

/**
 * What the manifests of a root call the source that they come from, which is the configuration's
 * name and namespace. That is the source of a Kustomization for the root itself, as after
 * `flux bootstrap`. Otherwise it is the most used one that is not declared and whose paths are here.
 */
export async function ownSourceIn(
  artifact: Artifact,
  root: string,
  kustomize: Kustomize,
): Promise<SourceName | undefined> {
  const inputs = await kustomize.inputsOf(artifact, root, {})
  if (inputs.fault || !Mentions.of(inputs).has({ kind: 'GitRepository' })) return undefined
  const manifests = (await kustomize.build(inputs)).manifests.map(({ content }) => content)
  const idOf = ({ name, namespace }: { name?: Json; namespace?: Json }): string =>
    `${String(namespace)}/${String(name)}`
  const declared = new Set(
    manifests
      .filter(({ kind }) => kind === 'GitRepository')
      .map((it) => idOf(objectOf(it.metadata))),
  )
  const references = manifests.flatMap(referenceIn)
  const itself = references.find(
    // Another repository has a `.` too.
    (it) => it.isKustomization && it.path === root && (root !== '.' || it.name === 'flux-system'),
  )
  const isHere = ({ path }: Reference): boolean =>
    path !== '.' && artifact.typeOf(path.replace(/\/[^/]*\$\{.*/, '')) === 'folder'
  const candidates = references.filter((it) => !declared.has(idOf(it)) && isHere(it))
  const [commonest] = [...grouped(candidates, idOf).values()].sort((a, b) => b.length - a.length)
  return itself ?? commonest?.[0]
}
