import pLimit, { type LimitFunction } from 'p-limit'
import { formatDuration, MINUTE } from '../../core/clock.js'
import type { SelectedCluster } from '../../core/cluster.js'
import type { Log } from '../../core/log.js'
import type { Problem } from '../../core/problem.js'
import type { WaveReport } from '../../core/report.js'
import { input } from '../../core/wording.js'
import { count } from '../../report/text.js'
import { ClusterRun, type Shared } from '../cluster-run.js'
import { isDone, isFailed, isPassed, reported, type State, worstOutcome } from '../job.js'
import type { Work } from '../task.js'
import { Progress } from './progress.js'
import { countOf, wavesOf } from './selection.js'

const BAKE_CHECK_EVERY = MINUTE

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

/** Runs the clusters wave by wave: each wave's side by side, then its bake. */
export class FleetRun {
  readonly waves: readonly Wave[]
  readonly clusters: readonly ClusterRun[]
  readonly #fleet: readonly SelectedCluster[]
  readonly #progress: Progress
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
    this.#progress = new Progress(work.deadline.clock, work.log, selected.length)
    this.#limit = pLimit(maxParallel)
    this.#mayStop = !work.isPlan && work.goal !== 'as-is'
  }

  /** Checks every cluster's manifests before anything is written. Gives the reason if that stops the rollout. */
  async checkAhead(log: Log): Promise<Problem | undefined> {
    const { clusters } = this
    const allowed = countOf(this.shared.intent.fleet.maxFailures, clusters.length)
    let refused = 0
    await this.#limit.map(clusters, async (run) => {
      if (refused > allowed) return
      await run.checkAhead({ log, fleet: this.#fleet, gatesOthers: false })
      if (isFailed(run.state)) refused++
      run.finish()
    })
    if (refused > allowed) {
      return this.#stop({ message: 'The check of manifests stopped it before the first write.' })
    }
    // Those that `max-failures` allows are refused again in their waves, which count them.
    for (const run of clusters) run.state = 'pending'
    return undefined
  }

  /** Gives the reason if the rollout stopped, or reached no cluster. */
  async run(): Promise<Problem | undefined> {
    const { waves, clusters } = this
    for (const wave of waves) {
      const size = count(wave.clusters.length, 'cluster')
      const title = `Wave ${wave.number} of ${waves.length} (${wave.label}): ${size}.`
      if (waves.length > 1) this.work.log.info(title)
      const stoppedBy = await this.#runWave(wave)
      if (stoppedBy) return this.#stop(stoppedBy)
    }
    const isAllOffline = clusters.every(({ state }) => !isPassed(state) && !isFailed(state))
    return isAllOffline ? { message: 'Every cluster is offline.' } : undefined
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

  #stop(reason: Problem): Problem {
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
      await this.#progress.track(run, () => run.run(options))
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
