import pLimit, { type LimitFunction } from 'p-limit'
import { formatDuration, MINUTE } from '../../core/clock.js'
import type { SelectedCluster } from '../../core/cluster.js'
import { withoutInfo } from '../../core/log.js'
import type { Problem } from '../../core/problem.js'
import type { WaveReport } from '../../core/report.js'
import { input } from '../../core/wording.js'
import { count } from '../../report/text.js'
import { ClusterRun, type Shared } from '../cluster-run.js'
import { isDone, isFailed, isPassed, reported, type State, worstOutcome } from '../job.js'
import type { Work } from '../task.js'
import { FleetProgress } from './progress.js'
import { countOf, wavesOf } from './selection.js'

const BAKE_CHECK_EVERY = MINUTE
const REFUSED: Problem = { message: 'A plan was refused before the first write.' }

class Wave {
  state: State = 'pending'
  durationMs = 0

  constructor(
    readonly number: number,
    readonly label: string,
    readonly clusters: readonly ClusterRun[],
  ) {}

  get passed(): ClusterRun[] {
    return this.clusters.filter(({ state }) => isPassed(state))
  }

  report(): WaveReport {
    const { number, label, durationMs } = this
    return { number, label, status: reported(this.state).status, durationMs }
  }
}

/** Plans the clusters, and then runs them wave by wave: each wave's side by side, then its bake. */
export class FleetRun {
  readonly waves: readonly Wave[]
  readonly clusters: readonly ClusterRun[]
  readonly #fleet: readonly SelectedCluster[]
  readonly #progress: FleetProgress
  readonly #limit: LimitFunction
  /** A plan and a wait change nothing, so they have no reason to stop. */
  readonly #mayStop: boolean
  #stopNote?: string

  constructor(
    private readonly shared: Shared,
    private readonly work: Work,
    selected: readonly SelectedCluster[],
  ) {
    const { waves, maxParallel } = shared.intent.fleet
    this.waves = wavesOf(selected, waves).map(({ label, clusters }, index) => {
      const runs = clusters.map((cluster) => new ClusterRun(shared, cluster, index + 1))
      return new Wave(index + 1, label, runs)
    })
    this.clusters = this.waves.flatMap((wave) => wave.clusters)
    this.#fleet = this.clusters.map(({ cluster }) => cluster)
    this.#progress = new FleetProgress(work.deadline.clock, work.log, selected.length)
    this.#limit = pLimit(maxParallel)
    this.#mayStop = !work.isPlan && work.goal !== 'as-is'
  }

  /** Plans every cluster. Gives the reason if the gate refuses more than `max-failures` allows. */
  async plan(): Promise<Problem | undefined> {
    const { clusters, work } = this
    const [only] = clusters
    if (only && clusters.length === 1) {
      await only.plan({ log: work.log, fleet: this.#fleet, gatesOthers: false })
      if (work.isPlan) return this.#whyNoneReached()
      return only.isRefused ? REFUSED : undefined
    }
    const allowed = countOf(this.shared.intent.fleet.maxFailures, clusters.length)
    const canStop = this.#mayStop && allowed < clusters.length
    if (!canStop && !work.isPlan && !work.gate.ask) return undefined

    if (!work.isPlan) work.log.info('Planning every cluster, before the first write.')
    // Each cluster's plan is made again, and logged, in its turn.
    const log = work.isPlan ? work.log : withoutInfo(work.log)
    const progress = new FleetProgress(work.deadline.clock, log, clusters.length)
    let refused = 0
    const isStopped = (): boolean => canStop && refused > allowed
    const runs = this.waves.flatMap((wave) => wave.clusters.map((run) => ({ wave, run })))
    await this.#limit.map(runs, async ({ wave, run }) => {
      if (isStopped()) return
      const gatesOthers = this.#gatesOthers(wave)
      const options = { log: progress.logFor(run), fleet: this.#fleet, gatesOthers }
      await progress.track(run, () => run.plan(options))
      if (run.isRefused) refused++
      run.finish()
    })
    progress.print()
    if (isStopped()) return REFUSED
    if (!work.isPlan) return undefined
    for (const wave of this.waves) {
      wave.state = worstOutcome(wave.clusters.map(({ state }) => state))
    }
    return this.#whyNoneReached()
  }

  /** Ends a rollout that never began. The clusters whose plans failed keep their problems. */
  stop(reason: Problem): void {
    for (const run of this.clusters) if (!isFailed(run.state)) run.reset()
    this.#skipTheRest(reason)
  }

  /** Gives the reason if the rollout stopped, or reached no cluster. */
  async execute(): Promise<Problem | undefined> {
    const { waves, clusters } = this
    // A fleet's plans are old by their turn, and a fault that one showed may have passed.
    if (clusters.length > 1) for (const run of clusters) run.reset()
    this.#progress.start()
    for (const wave of waves) {
      const size = count(wave.clusters.length, 'cluster')
      const title = `Wave ${wave.number} of ${waves.length} (${wave.label}): ${size}.`
      if (waves.length > 1) this.work.log.info(title)
      const stoppedBy = await this.#runWave(wave)
      if (stoppedBy) return this.#skipTheRest(stoppedBy)
    }
    return this.#whyNoneReached()
  }

  notes(): string[] {
    const states = this.clusters.map(({ state }) => state)
    const isSplit =
      states.some(isPassed) &&
      states.some((state) => isDone(state) && state.status === 'rolled-back')
    const split =
      'Only the clusters that failed were rolled back. Those that passed stay on the new commit.'
    return [...(this.#stopNote ? [this.#stopNote] : []), ...(isSplit ? [split] : [])]
  }

  #whyNoneReached(): Problem | undefined {
    const isAllOffline = this.clusters.every(({ state }) => !isPassed(state) && !isFailed(state))
    return isAllOffline ? { message: 'Every cluster is offline.' } : undefined
  }

  #skipTheRest(reason: Problem): Problem {
    const left = this.clusters.filter(({ state }) => state === 'pending')
    const problem = { reason: 'NotStarted', message: reason.message }
    for (const cluster of left) cluster.state = { status: 'skipped', problem }
    if (left.length > 0) {
      this.#stopNote = `The rollout stopped with ${count(left.length, 'cluster')} not started. ${reason.message}`
    }
    return reason
  }

  async #runWave(wave: Wave): Promise<Problem | undefined> {
    const { clock } = this.work.deadline
    const startedAt = clock.now()
    const gatesOthers = this.#gatesOthers(wave)
    const bakeMs = gatesOthers ? this.shared.intent.fleet.bakeTimeMs : 0
    wave.state = 'running'
    await this.#limit.map(wave.clusters, async (run) => {
      if (this.#hasTooManyFailures()) return
      const options = { log: this.#progress.logFor(run), fleet: this.#fleet, gatesOthers }
      await this.#progress.track(run, () => run.execute(options))
      if (bakeMs === 0) run.finish()
    })
    if (bakeMs > 0) await this.#progress.baking(() => this.#bake(wave, bakeMs))
    this.#progress.print()

    const stoppedBy = this.#whyStop(wave)
    const outcome = worstOutcome(wave.clusters.map(({ state }) => state))
    const isFault = stoppedBy && !isFailed(outcome) && !this.shared.superseded
    wave.state = isFault ? { status: 'failed' } : outcome
    wave.durationMs = clock.now() - startedAt
    return stoppedBy
  }

  async #bake(wave: Wave, bakeMs: number): Promise<void> {
    const { deadline, log } = this.work
    const { clock } = deadline
    const bakedAt = clock.now() + bakeMs
    for (let leftMs = bakeMs; leftMs > 0 && !this.#whyStop(wave);) {
      log.info(`Baking wave ${wave.number}: ${formatDuration(leftMs)} left.`)
      await clock.sleep(Math.max(0, Math.min(BAKE_CHECK_EVERY, bakedAt - clock.now())))
      leftMs = bakedAt - clock.now()
      await this.#limit.map(wave.passed, (run) => this.#progress.track(run, () => run.recheck()))
    }
    for (const run of wave.clusters) run.finish()
  }

  #gatesOthers({ number }: Wave): boolean {
    return this.#mayStop && this.work.goal === 'present' && number < this.waves.length
  }

  #whyStop(wave: Wave): Problem | undefined {
    const { number, passed } = wave
    if (this.#hasTooManyFailures()) {
      const failed = count(this.#progress.failures, 'cluster')
      return { message: `${failed} failed, which is more than ${input('max-failures')}.` }
    }
    if (this.#mayStop && passed.length === 0) {
      return {
        message: `No cluster of wave ${number} became ready, so nothing shows that the change is safe.`,
        remedy: 'Bring an offline cluster back, or make the wave larger.',
      }
    }
    if (this.#gatesOthers(wave) && passed.every(({ superseded }) => superseded)) {
      return {
        message: `Wave ${number} runs a later commit, so nothing shows that this one is safe.`,
        remedy: "Let the later commit's run go on to the other clusters.",
      }
    }
    return undefined
  }

  #hasTooManyFailures(): boolean {
    const allowed = countOf(this.shared.intent.fleet.maxFailures, this.clusters.length)
    return this.#mayStop && this.#progress.failures > allowed
  }
}
