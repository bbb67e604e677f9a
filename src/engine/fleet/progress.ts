import { type Clock, formatDuration, SECOND } from '../../core/clock.js'
import type { Log } from '../../core/log.js'
import { headline } from '../../core/problem.js'
import type { Status } from '../../core/status.js'
import type { ClusterRun } from '../cluster-run.js'
import { isDone, isFailed, isPassed } from '../job.js'

/** Past this many clusters, each one's own lines go to the debug log. */
const MAX_LOGGED = 10
const LINE_EVERY = 10 * SECOND

/** The log of a fleet: whose line is whose, and how far the whole has come. */
export class FleetProgress {
  #startedAt: number
  readonly #counts = { running: 0, failed: 0, skipped: 0 }
  /** By status, since a cluster that was only planned or written to is not known to be ready. */
  readonly #passed = new Map<ClusterRun, Status>()
  #printedAt = -Infinity
  #isBaking = false

  constructor(
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly total: number,
  ) {
    this.#startedAt = clock.now()
  }

  /** The time until now says nothing of how fast clusters finish. */
  start(): void {
    this.#startedAt = this.clock.now()
  }

  get failures(): number {
    return this.#counts.failed
  }

  logFor({ cluster: { name } }: ClusterRun): Log {
    const { log, total } = this
    if (total === 1) return log
    const named = (text: string): string => text.replace(/^/gm, () => `[${name}] `)
    return {
      info: (text) => {
        if (total > MAX_LOGGED) log.debug(named(text))
        else log.info(named(text))
        this.#printIfDue()
      },
      debug: (text) => log.debug(named(text)),
      warn: (problem) => log.warn(problem),
    }
  }

  /** Counts a cluster as running during `work`, and after it as what it became. */
  async track(run: ClusterRun, work: () => Promise<void>): Promise<void> {
    this.#passed.delete(run)
    this.#counts.running++
    await work()
    const { state, cluster } = run
    this.#counts.running--
    if (isDone(state) && isPassed(state)) this.#passed.set(run, state.status)
    else this.#counts[isFailed(state) ? 'failed' : 'skipped']++
    if (isDone(state) && state.problem && this.total > 1) {
      this.log.info(`[${cluster.name}] ${state.status}: ${headline(state.problem)}`)
    }
    // While others run, the log repeats its last line, which must not be this cluster's.
    if (this.total <= MAX_LOGGED && this.#counts.running > 0 && !this.#isBaking) this.print()
    else this.#printIfDue()
  }

  /** A bake prints its own lines, and its time says nothing of how fast clusters finish. */
  async baking(bake: () => Promise<void>): Promise<void> {
    const startedAt = this.clock.now()
    this.#isBaking = true
    await bake()
    this.#isBaking = false
    this.#startedAt += this.clock.now() - startedAt
  }

  print(): void {
    if (this.total === 1) return
    const { running, failed, skipped } = this.#counts
    const statuses = [...this.#passed.values()]
    const passed = [...new Set(statuses)].map(
      (status) => `${statuses.filter((other) => other === status).length} ${status}`,
    )
    const done = statuses.length + failed + skipped
    this.#printedAt = this.clock.now()
    const remainingMs = ((this.#printedAt - this.#startedAt) / done) * (this.total - done)
    const parts = [
      passed.join(', ') || '0 done',
      `${running} running`,
      `${failed} failed`,
      skipped > 0 && `${skipped} skipped`,
      `${this.total - done - running} left`,
      // A few clusters say too little about how long the others take.
      done >= MAX_LOGGED && done < this.total && `about ${formatDuration(remainingMs)} remaining`,
    ]
    this.log.info(`Clusters: ${parts.filter(Boolean).join(', ')}.`)
  }

  #printIfDue(): void {
    if (!this.#isBaking && this.clock.now() - this.#printedAt >= LINE_EVERY) this.print()
  }
}
