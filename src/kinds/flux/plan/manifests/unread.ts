import type { Loss } from '../../../../core/change.js'
import { input } from '../../../../core/wording.js'
import type { Render } from '../../../../manifests/objects.js'
import { namesOf } from '../change.js'
import type { CheckRequest } from './request.js'

/**
 * A commit that git cannot read may delete anything. Only another repository that cannot be read at
 * all is let through, as any new version of something that cannot be fetched is.
 */
export function unreadLosses(request: CheckRequest, next: Render, now: Render | undefined): Loss[] {
  const { spec, desired, running, isOurs } = request
  if (typeof running !== 'object') return []
  const { namespace, kustomizations } = desired.configuration
  return Object.entries(kustomizations).flatMap(([key, { prune, force }]) => {
    const [after, before] = [next, now].map((render) => {
      const one = render?.kustomizations.find(({ id }) => id === `${namespace}/${spec.name}-${key}`)
      return one?.outcome === 'not-checked' && !one.inputsDigest ? one.problem : undefined
    })
    // A fork's pull request, or one with conflicts, is not what would be deployed.
    const isCommit = !('obstacle' in desired.version || 'merge' in desired.version)
    const cause = before ?? (isCommit ? after : undefined)
    const wasThere = Object.hasOwn(running.configuration.kustomizations, key)
    if (!cause || !wasThere || !(prune || force) || (before && after && !isOurs)) return []
    return {
      names: namesOf(spec.name, key),
      description: `What the kustomization ${key} would delete cannot be seen. ${cause.message}`,
      remedy: cause.remedy ?? `To delete nothing, deploy it with ${input('prune', 'false')}.`,
    }
  })
}
