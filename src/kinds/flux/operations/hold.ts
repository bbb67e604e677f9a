import { Failure } from '../../../core/problem.js'
import type { Outputs } from '../../../core/report.js'
import type { Verdict } from '../../../core/verdict.js'
import { input } from '../../../core/wording.js'
import { holdText } from '../../../report/releases.js'
import type { ClusterContext, Poll } from '../../resource.js'
import { holdAmong } from '../model/release.js'
import { shortId } from '../model/revision.js'

// A hold is a rollback's second write: it suspends Flux once the cluster runs the commit.

export const HOLD_FIELD = { path: 'suspend', before: false, after: true }

export const NOT_HELD = `It is not held: Flux is not suspended, so the next merge deploys. ${input('command', 'suspend')} stops that.`

/** A later commit is a success for a deployment, but it is what a rollback set out to leave. */
export function rollbackVerdict(verdict: Verdict, commit: string): Verdict {
  if (verdict.state !== 'superseded') return verdict
  const problem = {
    reason: 'Overwritten',
    message: `Someone deployed a later commit during the wait, so the cluster does not run ${shortId(commit)}.`,
    remedy: `Stop the deployments, and run the rollback again with ${input('hold', 'true')}.`,
  }
  return { state: 'failed', problem, objects: verdict.objects }
}

/** A poll of the suspension, told as the end of the rollback that had `reached` its commit. */
export function holdPoll({ verdict, outputs: latest }: Poll, reached: Poll, id: string): Poll {
  // Azure may show no revisions for what is suspended.
  const { appliedRevision, previousRevision } = reached.outputs
  const outputs: Outputs = { ...latest, appliedRevision, previousRevision }
  const { objects } = reached.verdict
  const commit = shortId(id)
  if (verdict.state === 'waiting') {
    const note = `The cluster runs ${commit}, and is being held there. ${verdict.note}`
    return { outputs, verdict: { ...verdict, objects, note } }
  }
  if (verdict.state !== 'applied') return { verdict, outputs }
  const note = `It is held at ${commit}: Flux is suspended, and deployments are refused until ${input('command', 'resume')}.`
  return { outputs, verdict: { state: 'ready', objects, note } }
}

/** Throws the error on. A refusal by a suspension then says who held it and why, if that is on record. */
export async function nameHolder(
  { releases }: ClusterContext,
  name: string,
  error: unknown,
): Promise<never> {
  if (!(error instanceof Failure) || error.problem.reason !== 'Suspended') throw error
  const hold = holdAmong(await releases.of(name).catch(() => []))
  if (!hold) throw error
  throw new Failure({ ...error.problem, message: `${error.problem.message} ${holdText(hold)}` })
}
