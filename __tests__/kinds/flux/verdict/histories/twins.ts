import { Case } from './case.js'
import { HELM_KEYS, LINE } from './commits.js'
import { diceOf } from './dice.js'
import type { History } from './history.js'
import { mistakeIn } from './oracle.js'
import { play, type Played } from './play.js'
import { Stage } from './stage.js'

// A wrong answer lies in a blind spot only if its history has a twin: another history in which ARM
// and GitHub answer every request alike and at the same time, and in which that answer is right.
// A twin has the same inputs, delays and clock, and differs in one fact. So an answer is never
// excused because luck could have made it right.

interface Twin {
  history?: History
  agentDiesAt?: number
  prepare?: (stage: Stage) => void
}

/** When ARM got the last status that it showed, and when the agent had taken that. */
function lastStatusOf(it: Case): { takenAt: number; shownAt: number } {
  const { statusUpdatedAt } = it.end.reported
  const { clockSkew = 0 } = it.played.history.timing
  const first = it.played.moments.find((one) => one.reported.statusUpdatedAt === statusUpdatedAt)!
  return { takenAt: Date.parse(statusUpdatedAt ?? '') - clockSkew, shownAt: first.at }
}

/** By their rows under "What green cannot see" in docs/deploying.md. */
export const TWINS = {
  /** The twin is undisturbed. */
  'Something that has not reached ARM yet'({ played: { history } }) {
    if (!history.disturbance || history.disturbance.kind === 'agent dies') return undefined
    return { history: { ...history, disturbance: undefined } }
  },
  /** In the twin, what was failing when the agent last looked goes on failing. */
  'A failure that has just passed'(it) {
    const from = lastStatusOf(it).takenAt
    const [then] = it.between(from, from)
    if (!then || it.patience(then) === undefined) return undefined
    const prepare = ({ world, source }: Stage): void => {
      if (then.truth.sourceError) return source.outage({ from })
      const failures = Object.values(then.truth.kustomizations).map(
        ({ failure }) => failure?.reason,
      )
      const kind = failures.includes('ReconciliationFailed') ? 'refused' : 'unhealthy'
      world.cluster.agent.trouble({ kind, from })
    }
    return { prepare }
  },
  /** In the twin, the agent dies after its last report. An `apply` could have asked for another. */
  'A cluster that reports nothing new'(it) {
    if (it.played.history.step.command !== 'wait') return undefined
    return { agentDiesAt: lastStatusOf(it).shownAt + 1 }
  },
  /** In the twin, a commit that the step could not read leaves charts, values and variables as they were. */
  'A change that Flux has not noticed'(it) {
    const { history, revisions, moments } = it.played
    const nameOf = (id?: string) => LINE.find(({ name }) => revisions[name] === id)?.name
    const { fetched } = it.end.truth
    const commit = nameOf(fetched)
    const isWait = history.step.command === 'wait'
    if (!commit || !(isWait || history.ref === 'oci tag' || commit !== history.step.wish.commit)) {
      return undefined
    }
    const earlier = moments.findLast(({ at, truth }) => at < it.at && truth.fetched !== fetched)
    const before = earlier ? nameOf(earlier.truth.fetched) : history.past[0]?.wish.commit
    // An `apply` can ask for the run that brings in a variable, without reading anything.
    const variables = isWait ? ['vars/config.yaml'] : []
    const folders = [...variables, ...(before ? ['charts', ...HELM_KEYS] : [])]
    return { prepare: (stage: Stage) => stage.swapFolders(folders, commit, before) }
  },
} satisfies Record<string, (it: Case) => Twin | undefined>

export type BlindSpot = keyof typeof TWINS

const transcriptOf = ({ heard, result, endedAt }: Played): string =>
  JSON.stringify([heard, result.status, endedAt]).replace(/[0-9a-f]{8}-[0-9a-f-]{27}/g, 'an id')

/** The row of the twin that explains this wrong answer, if it has one. */
export async function blindSpotOf(played: Played): Promise<BlindSpot | undefined> {
  const it = new Case(played)
  const { takenAt } = lastStatusOf(it)
  for (const [row, twinOf] of Object.entries(TWINS)) {
    const twin: Twin | undefined = twinOf(it)
    if (!twin) continue
    const { history = played.history, agentDiesAt, prepare } = twin
    const roll = diceOf(history.seed, history.rolls)
    // What the twin's cluster does after that last status takes as long to show as any status may.
    const stage = new Stage(history, (name, at) =>
      name === 'statusLag' && at > takenAt ? 1 : roll(name),
    )
    prepare?.(stage)
    const other = await play(history, { stage, agentDiesAt })
    if (transcriptOf(other) === transcriptOf(played) && !mistakeIn(other)) return row as BlindSpot
  }
  return undefined
}
