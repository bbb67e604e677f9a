import { type Clock, SECOND } from '../core/clock.js'
import type { ClusterRef } from '../core/cluster.js'
import type { Log } from '../core/log.js'
import type { Outputs } from '../core/report.js'
import {
  objectLabel,
  type ObjectState,
  type Phase,
  timedOut,
  type Verdict,
} from '../core/verdict.js'
import type { Context, Step } from '../kinds/resource.js'
import { withShortHashes } from '../report/text.js'

const FIRST_PAUSE = SECOND
/** Under 5 s, and under 200 reads in 15 minutes. */
const MAX_PAUSE = 4.8 * SECOND
/** Of ARM's 25 reads a second. The rest is for clusters that are just starting. */
const POLLS_PER_SECOND = 20
/** Azure's operation takes minutes and what follows it seconds, so a fleet asks less often during it. */
const OPERATION_POLLS_PER_SECOND = 10
const MAX_OPERATION_PAUSE = 30 * SECOND

export type FinalVerdict = Exclude<Verdict, { state: 'waiting' }>

/** What the latest read of a resource showed, and where its time went. */
export class Observation {
  outputs: Outputs = {}
  objects: readonly ObjectState[] = []
  readonly timings: Partial<Record<Phase, number>> = {}

  addTime(phase: Phase, ms: number): void {
    this.timings[phase] = (this.timings[phase] ?? 0) + ms
  }

  /** Polls a step until it has a verdict or a next step, and logs each change. */
  follow(
    step: Step,
    label: string,
    work: Pick<Context, 'deadline' | 'log'> & { polling: Polling; cluster?: ClusterRef },
  ): Promise<FinalVerdict | { next: Step }> {
    const { deadline, log, polling } = work
    const { clock } = deadline
    const subscriptionId = work.cluster?.subscriptionId ?? ''
    return polling.during(subscriptionId, async () => {
      let [note, countedTo] = ['', clock.now()]
      let phase: Phase | undefined
      for (let polls = 1; ; polls++) {
        const lastPollAt = clock.now()
        const { verdict, outputs, next } = await step.check()
        if (phase) this.addTime(phase, clock.now() - countedTo)
        countedTo = clock.now()
        logChanges(log, this.objects, verdict.objects ?? [])
        this.outputs = outputs
        this.objects = verdict.objects ?? this.objects
        if (verdict.state !== 'waiting') return next ? { next } : verdict
        if (deadline.remainingMs === 0) return timedOut(verdict, deadline.elapsedMs)

        if (verdict.note !== note) log.info(`${label}: ${verdict.note}`)
        if (next) return { next }
        note = verdict.note
        phase = verdict.phase
        const { recheckAt } = verdict
        const pauseMs = polling.pauseMs(subscriptionId, { polls, phase, lastPollAt, recheckAt })
        await clock.sleep(Math.min(pauseMs, deadline.remainingMs))
      }
    })
  }
}

function logChanges(log: Log, before: readonly ObjectState[], now: readonly ObjectState[]): void {
  const lineOf = (object: ObjectState): string =>
    `  ${objectLabel(object)} [${object.state}] ${[object.reason, object.message].filter(Boolean).join(': ')}`
  const known = new Set(before.map(lineOf))
  for (const line of now.map(lineOf)) if (!known.has(line)) log.info(withShortHashes(line))
}

/** One resource's wait so far. */
interface Wait {
  readonly polls: number
  readonly phase: Phase
  readonly lastPollAt: number
  readonly recheckAt?: number
}

/** Decides when to poll. The waits in one subscription share its quota. */
export class Polling {
  readonly #waits = new Map<string, number>()
  #allWaits = 0

  constructor(
    private readonly clock: Clock,
    private readonly fixedMs: number | undefined,
  ) {}

  async during<T>(subscriptionId: string, wait: () => Promise<T>): Promise<T> {
    this.#count(subscriptionId, 1)
    try {
      return await wait()
    } finally {
      this.#count(subscriptionId, -1)
    }
  }

  /** How long to sleep before the next poll. */
  pauseMs(subscriptionId: string, { polls, phase, lastPollAt, recheckAt = 0 }: Wait): number {
    const untilRecheck = recheckAt > lastPollAt ? recheckAt - lastPollAt : Infinity
    const alone = this.fixedMs ?? Math.min(FIRST_PAUSE * 2 ** (polls - 1), MAX_PAUSE, untilRecheck)
    const waits = this.#waits.get(subscriptionId) ?? 0
    const shared = (waits / POLLS_PER_SECOND) * SECOND
    const patient =
      phase === 'operation' && this.fixedMs === undefined
        ? Math.min((this.#allWaits / OPERATION_POLLS_PER_SECOND) * SECOND, MAX_OPERATION_PAUSE)
        : 0
    return Math.max(0, Math.max(alone, shared, patient) - (this.clock.now() - lastPollAt))
  }

  #count(subscriptionId: string, change: number): void {
    this.#allWaits += change
    this.#waits.set(subscriptionId, (this.#waits.get(subscriptionId) ?? 0) + change)
  }
}
