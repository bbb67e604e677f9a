import { isDeepStrictEqual } from 'node:util'
import { Failure, Forbidden } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { API_VERSION, type ClusterContext, refuseApply } from '../../resource.js'
import { type Edit, isSameOrigin, keysThatPrune } from './change.js'
import { type Configuration, fluxLabel, ownerOf, refNameOf } from '../model/configuration.js'
import { folderOf } from './desired.js'
import { variablesOf } from './variables.js'
import { configurationOf } from '../model/live.js'

/** Another configuration on the same cluster. */
interface Sibling extends Configuration {
  readonly name: string
}

/** Checks what this run adds against the cluster's other configurations, which cost a request. */
export async function checkSiblings(
  context: ClusterContext,
  { spec, live, desired, warn }: Edit,
  addedKeys: readonly string[],
): Promise<void> {
  // Two configurations' objects can share a name only if it has a second hyphen to split at.
  const names = addedKeys
    .map((key) => `${spec.name}-${key}`)
    .filter((name) => name.split('-').length > 2)
  const before = live?.configuration
  const liveFolders = before && isSameOrigin(before, desired) ? foldersOf(before) : []
  // Previews share their source and path by design, and each has a namespace of its own.
  const folders = spec.owner ? [] : foldersOf(desired).filter((each) => !liveFolders.includes(each))
  if (names.length === 0 && folders.length === 0) return

  const siblings = await siblingsOf(context, spec.name)
  refuseTakenNames(siblings, desired.namespace, names)
  const sameSource = siblings.filter(
    (sibling) => isSameOrigin(sibling, desired) && !ownerOf(sibling.kustomizations),
  )
  const isRootByDefault = !live && spec.path === undefined && !spec.kustomizations
  if (isRootByDefault && desired.sourceKind === 'GitRepository' && sameSource.length > 0) {
    const others = sameSource.map(({ name }) => name).join(', ')
    throw new Failure({
      message: `It does not exist, and creating it with no path would apply the whole repository, which this cluster already deploys as ${others}.`,
      remedy: `If you meant ${others}, correct ${input('name')}. Otherwise give ${input('path')} (\`./\` for the root) or ${input('kustomizations')}.`,
    })
  }
  for (const twin of sameSource) {
    const shared = foldersOf(twin).filter((folder) => folders.includes(folder))
    if (shared.length === 0) continue
    const prunes = keysThatPrune(twin).length > 0
    const toRename = prunes
      ? `first deploy ${twin.name} with ${input('prune', 'false')}`
      : `delete ${twin.name} once this is ready`
    const problem = {
      object: fluxLabel(spec.name),
      message: `The configuration ${twin.name} applies the same source and path (.${shared.join(', .')}). If both declare an object, they overwrite each other, and either may prune it.`,
      remedy: `If you meant ${twin.name}, correct ${input('name')}. To rename it, ${toRename}.`,
    }
    // Other variables, or another branch, may give the objects different names.
    const isCopy =
      isDeepStrictEqual(variablesOf(twin), variablesOf(desired)) &&
      refNameOf(twin) === refNameOf(desired)
    if (isCopy && prunes) refuseApply(context, problem)
    else warn(problem)
  }
}

function foldersOf({ kustomizations }: Configuration): string[] {
  return [...new Set(Object.values(kustomizations).map(({ path }) => folderOf(path)))]
}

async function siblingsOf(context: ClusterContext, own: string): Promise<Sibling[]> {
  const { arm, cluster, log } = context
  if (context.willBeEmpty) return []
  const all = await arm.listFlux(cluster, API_VERSION).catch((error: unknown) => {
    if (!(error instanceof Forbidden)) throw error
    log.warn({
      message: `Names and paths were not checked against the cluster's other configurations. ${error.message}`,
    })
    return []
  })
  return all
    .map((each) => ({ name: each.name ?? '', ...configurationOf(each) }))
    .filter(({ name }) => name.toLowerCase() !== own)
}

function refuseTakenNames(
  siblings: readonly Sibling[],
  namespace: string,
  names: readonly string[],
): void {
  for (const { name, kustomizations } of siblings.filter((each) => each.namespace === namespace)) {
    const taken = Object.keys(kustomizations).find((key) => names.includes(`${name}-${key}`))
    if (!taken) continue
    throw new Failure({
      message: `The Kustomization ${namespace}/${name}-${taken} already belongs to the configuration ${name}.`,
      remedy: 'Rename this configuration or its kustomization, or use another namespace.',
    })
  }
}
