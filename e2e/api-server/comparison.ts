import { dryRun } from '../../sandbox/flux/admission.js'
import { build, overlayOf, WORK_FOLDER } from '../../sandbox/flux/build.js'
import { buildPlain, NotPlain } from '../../sandbox/flux/build/plain.js'
import { topFileOf } from '../../sandbox/flux/build/top-file.js'
import { keyOf, type Manifest } from '../../sandbox/flux/manifest.js'
import { postBuild } from '../../sandbox/flux/substitution.js'
import type { Files } from '../../sandbox/sources/server.js'
import { fluxBuild, type Subject } from './cli.js'
import { type RefusalCase, subjectOfCase } from './refusal-cases.js'

type Result = Manifest[] | string

/** The command and the controller put different words before the same error. */
const WRAPPERS =
  /^(failed to generate kustomization\.yaml: |kustomize build failed: |(var substitution|post build) failed for '.*?': )+| <nil>( <nil>)*$/g

/** The command sorts the objects in its own way. */
export function comparable(result: Result): Result {
  if (typeof result === 'string') {
    return result.replace(WRAPPERS, '').replaceAll(WORK_FOLDER, '<root>')
  }
  return result.toSorted((left, right) => keyOf(left).localeCompare(keyOf(right)))
}

export function sandboxBuild({ files, path, spec = {} }: Subject): Result {
  const built = build(files, path, overlayOf(spec))
  return typeof built === 'string' ? built : postBuild(built, spec.postBuild?.substitute ?? {})
}

export function buildBothWays(subject: Subject): { sandbox: Result; flux: Result } {
  return { sandbox: comparable(sandboxBuild(subject)), flux: comparable(fluxBuild(subject)) }
}

/** Whether the fast path builds the folder without kustomize. */
export function isPlain(files: Files, path: string): boolean {
  try {
    return Array.isArray(buildPlain(files, topFileOf(files, path, {})))
  } catch (error) {
    if (error instanceof NotPlain) return false
    throw error
  }
}

/** Why the sandbox's cluster would not apply the case, if it would not. */
export function sandboxRefusal(one: RefusalCase): string | undefined {
  const subject = subjectOfCase(one)
  const { name, namespace } = subject
  const manifests = sandboxBuild(subject)
  if (typeof manifests === 'string') return manifests
  const cluster = {
    objects: new Map(one.earlier?.map((manifest) => [keyOf(manifest), { manifest }])),
    hasNamespace: (candidate: string) => ['default', namespace].includes(candidate),
    refuses: () => false,
  }
  const isNamespaceScoped = one.scope === 'namespace'
  return dryRun(cluster, { name, namespace, isNamespaceScoped }, manifests)?.trimEnd()
}
