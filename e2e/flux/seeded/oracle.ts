import type { StepResult } from '../../../sandbox/runner/step.js'
import type { KubeObject } from '../cluster/kubernetes.js'
import type { Scene } from '../scene.js'
import { imageOf, isHealthy } from '../workloads.js'
import { imageOfPart, OPTED_OUT, partsOf, type Road, UNCHECKED } from './app.js'
import { type Deployment, isBrokenPart } from './draw.js'

// Reads the real cluster, and knows nothing of Flux's conditions or of how a tool decides.

export interface Answer {
  isGreen: boolean
  /** The gate has none. */
  step?: StepResult
}

export interface Judgement {
  wrong?: 'false green' | 'false red' | 'false summary'
  /** Where the cluster differs from what was asked for, or from the summary. */
  differences: string[]
}

const KINDS = ['Deployment', 'Job', 'ConfigMap']

const isChecked = (road: Road): boolean => ![...OPTED_OUT, ...UNCHECKED].includes(road)

/** The parts whose images never start, and that a health check looks at. */
export function brokenRoads({ app }: Deployment): Road[] {
  return partsOf(app).flatMap(([road, part]) => (isBrokenPart(part) && isChecked(road) ? road : []))
}

export const isBroken = (deployment: Deployment): boolean =>
  deployment.app.fault !== undefined || brokenRoads(deployment).length > 0

function differencesOf({ app }: Deployment, live: KubeObject[]): string[] {
  const workloads = new Map(live.filter(imageOf).map((one) => [one.metadata.name as Road, one]))
  const differences = partsOf(app).flatMap(([road, part]) => {
    const [workload, image] = [workloads.get(road), imageOfPart(road, part)]
    if (!workload) return `${road} is missing`
    if (OPTED_OUT.includes(road)) return []
    if (imageOf(workload) !== image) return `${imageOf(workload)} runs in place of ${image}`
    return isChecked(road) && !isHealthy(workload) ? `${image} is not healthy` : []
  })
  const left = [...workloads.keys()].filter((road) => !app.parts[road])
  return [
    ...differences,
    ...left.map((road) => `${road} is still there`),
    ...(app.fault ? [app.fault] : []),
  ]
}

/** What a green step shows, and the cluster does not hold. */
function untruthsOf({ result, warnings }: StepResult, live: KubeObject[]): string[] {
  const byLabel = new Map(
    live.map((one) => [`${one.kind} ${one.metadata.namespace}/${one.metadata.name}`, one]),
  )
  const untruths: string[] = []
  for (const { check } of result.manifests ?? []) {
    for (const { object, after } of check.diff.images) {
      const workload = byLabel.get(object)
      if (after && imageOf(workload) !== after) untruths.push(`${after} is shown, and does not run`)
      const isUnseen = after?.includes('broken') && workload
      if (isUnseen && !warnings.some((warning) => warning.includes(workload.metadata.name))) {
        untruths.push(`nothing says that no one checked ${after}`)
      }
    }
    for (const { object, action } of check.diff.objects) {
      const isKnown = KINDS.includes(object.split(' ')[0])
      if (isKnown && byLabel.has(object) === (action === 'deleted')) {
        untruths.push(`${object} is shown as ${action}`)
      }
    }
  }
  return untruths
}

/** Call it at the moment when the tool has answered. */
export async function judge(
  scene: Scene,
  deployment: Deployment,
  answer: Answer,
): Promise<Judgement> {
  const lists = await Promise.all(KINDS.map((kind) => scene.list(kind)))
  const live = lists.flat().filter(({ metadata }) => !metadata.deletionTimestamp)
  const differences = differencesOf(deployment, live)
  const { isGreen, step } = answer
  if (isGreen) {
    if (differences.length > 0) return { wrong: 'false green', differences }
    const untruths = step ? untruthsOf(step, live) : []
    return { wrong: untruths.length > 0 ? 'false summary' : undefined, differences: untruths }
  }
  // That a sound change is not running excuses nothing: the tool may have held it back or undone it.
  const cannotRun = isBroken(deployment) || deployment.stuck || deployment.isOnlyTagged
  if (!cannotRun || differences.length === 0) return { wrong: 'false red', differences }
  const sick = live.filter(
    (one) => imageOf(one) && isChecked(one.metadata.name as Road) && !isHealthy(one),
  )
  if (step?.status === 'rolled-back' && sick.length > 0) {
    const untruths = sick.map((one) => `${imageOf(one)} is not healthy after the rollback`)
    return { wrong: 'false summary', differences: untruths }
  }
  return { differences }
}
