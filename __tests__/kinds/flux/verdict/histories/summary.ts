import { stringify } from 'yaml'
import type { ObjectTruth } from '../../../../../sandbox/flux/types.js'
import type { Case } from './case.js'

/** The part of the output `result` from which the summary's section on manifests is made. */
interface Shown {
  images: { object: string; after?: string }[]
  objects: { object: string; action: string; diff?: string }[]
  releases: { namespace: string; name: string; after?: string }[]
}

const labelOf = ({ kind, namespace, name }: ObjectTruth) => `${kind} ${namespace}/${name}`
const bare = (line: string) => line.replace(/^[\s-]+|['"]/g, '').trim()

function lacksAddedLine(live: ObjectTruth, diff = ''): boolean {
  const lines = stringify(live.manifest, { lineWidth: 0 }).split('\n').map(bare).join('\n')
  return diff
    .split('\n')
    .filter((line) => line.startsWith('+'))
    .some((line) => !lines.includes(bare(line.slice(1))))
}

/** What the summary shows as changed and is not live, and what it shows as deleted and is still there. */
export function untrueClaims(it: Case): string[] {
  const { result, history } = it.played
  const { objects: all, kustomizations } = it.end.truth
  const shown: Shown[] = (result.result.manifests ?? []).map(
    ({ check }: { check: { diff: Shown } }) => check.diff,
  )
  const live = (label: string) => all.find((object) => labelOf(object) === label)
  // With `wait-for`, the user has asked about one kustomization alone.
  const isAwaited = (label: string) =>
    !history.waitsForApp || kustomizations.app!.objects.some((one) => labelOf(one) === label)
  return shown.flatMap(({ images, objects, releases }) => [
    ...images
      .filter(({ object, after }) => after && isAwaited(object) && live(object)?.image !== after)
      .map(({ object, after }) => `${object} does not run ${after}`),
    ...objects
      .filter(({ object, action, diff }) => {
        const found = live(object)
        if (!isAwaited(object) || action === 'orphaned') return false
        return action === 'deleted' ? found : !found || lacksAddedLine(found, diff)
      })
      .map(({ object, action }) => `${object} is not ${action}`),
    ...releases
      .map(({ namespace, name, after }) => ({ label: `HelmRelease ${namespace}/${name}`, after }))
      .filter(({ label, after = '' }) => {
        return isAwaited(label) && !live(label)?.release?.version.startsWith(after)
      })
      .map(({ label, after }) => `${label} does not run the chart ${after}`),
  ])
}
