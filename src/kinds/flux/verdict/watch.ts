import { isSameRepository } from '../../../core/git-url.js'
import type { Problem } from '../../../core/problem.js'
import { objectLabel, type ObjectState, timedOut, type Verdict } from '../../../core/verdict.js'
import { diagnose } from '../../../diagnosis/diagnosis.js'
import { MAX_READ_AGE } from '../../../services/azure/last-reads.js'
import type { WireFlux } from '../../../services/azure/wire.js'
import type { ArmResource } from '../../arm-resource.js'
import type { ClusterContext } from '../../resource.js'
import { differences } from '../model/differences.js'
import { defaultWaitMs, type FluxSpec, pinOf } from '../model/configuration.js'
import { isThisRepository } from '../model/repository.js'
import { isRevision } from '../model/revision.js'
import { silentAgent } from './agent.js'
import { type Criteria, SUSPENDED } from './criteria.js'
import type { ProgressByObject } from './evidence.js'
import { headOf, isSuccessor, lineageOf } from './expected-revision.js'
import { settlesAt } from './freshness.js'
import type { Snapshot } from '../model/snapshot.js'
import { type Rerun, Reruns } from './reruns.js'
import { judge } from './verdict.js'

/** Waits for one configuration: first for Azure's operation, then for the cluster. */
export class Watch {
  /** What the cluster runs, once the verdict is green. */
  applied?: string
  /** The request for another run that the latest read calls for. The engine sends it. */
  rerun?: Rerun
  readonly #reruns = new Reruns()
  #wasOverwritten = false
  #isInDoubt = false
  #progress: ProgressByObject = new Map()
  #last?: Snapshot
  #succeededAt?: number
  #startedAtMs?: number
  #lastError?: Problem
  #loggedRules = ''

  constructor(
    private readonly context: ClusterContext,
    private readonly spec: FluxSpec,
    private readonly operation: ArmResource,
    private criteria: Criteria,
  ) {}

  /** Why a red verdict must not be rolled back, if it must not. */
  get rollbackRefusal(): string | undefined {
    if (this.#wasOverwritten) return 'Someone else has written the configuration since.'
    return this.#isInDoubt
      ? 'Flux shows the revision as ready, and only the proof that this status is current is missing.'
      : undefined
  }

  async observe(live: WireFlux | undefined, snapshot: Snapshot | undefined): Promise<Verdict> {
    const { spec, context } = this
    const readAtMs = context.deadline.elapsedMs
    this.rerun = undefined
    const unfinished = await this.operation.untilPresent(live, live?.properties?.errorMessage)
    if (unfinished && (!live || !snapshot)) return unfinished
    if (!live || !snapshot) throw new Error('A finished write leaves a resource.')
    if (unfinished?.state === 'failed') {
      return { ...unfinished, problem: this.#explain(unfinished.problem, live, snapshot) }
    }
    // The write that asks for another run is part of the wait, and does not interrupt it.
    const isOurRerun =
      this.#reruns.hasAsked &&
      differences(this.criteria.configuration, snapshot.configuration).length === 0
    if (unfinished?.state === 'waiting' && !isOurRerun) {
      // A run that shows meanwhile may name the new timeout, and any other is too early to count.
      const lineage = { successors: new Set<string>(), outdated: new Set<string>() }
      const early = { ...this.criteria, snapshot, lineage }
      if (this.#succeededAt === undefined) this.#progress = judge(early, this.#progress).progress
      return { ...unfinished, problem: silentAgent(snapshot) }
    }
    if (context.deadline.elapsedMs - readAtMs > MAX_READ_AGE) {
      const note = 'Reading it again, since Azure was slow to answer about its operation.'
      return { state: 'waiting', phase: 'operation', note }
    }
    const overwritten = await this.#noticeOtherWrite(snapshot)
    if (overwritten) return { state: 'failed', problem: overwritten }
    this.#last = snapshot
    this.#succeededAt ??= context.deadline.clock.now()

    if (!spec.waitForReconciliation) {
      const state = this.criteria.isOurs ? 'applied' : 'superseded'
      return { state, note: 'The cluster was not waited for.' }
    }
    if (!snapshot.configuration.suspend) return this.#judge(live, snapshot)
    return spec.suspend && this.criteria.isOurs
      ? { state: 'applied', note: 'It is suspended, so the cluster does not run the change.' }
      : { state: 'failed', problem: SUSPENDED }
  }

  async #judge(live: WireFlux, snapshot: Snapshot): Promise<Verdict> {
    const { deadline, history, waiting } = this.context
    const { configuration } = snapshot
    const waitMs = this.spec.reconciliationWaitMs ?? defaultWaitMs(configuration)
    const evidence = {
      ...this.criteria,
      snapshot,
      waitMs,
      graceMs: waiting.failureGraceMs,
      succeededAt: this.#succeededAt,
      lineage: await lineageOf(history, snapshot, this.criteria.revision),
    }
    const judgement = judge(evidence, this.#progress)
    const { verdict, progress, applied, culprit, needRun = [], isInDoubt = false } = judgement
    const explain = (problem: Problem): Problem =>
      this.#explain(problem, live, snapshot, verdict.objects, culprit)
    this.applied = applied?.id
    // The run that was asked for hides Ready for a moment, which is no sign of a failure.
    const isRerunning = this.#reruns.hasAsked && verdict.state === 'waiting' && !verdict.problem
    this.#isInDoubt = isInDoubt || (this.#isInDoubt && isRerunning)
    if (verdict.state !== 'waiting') {
      // A later check, after a bake, must see everything ready again.
      this.#progress = new Map(
        [...progress].map(([label, each]) => [label, { ...each, isReady: false }]),
      )
      this.#startedAtMs = this.#lastError = undefined
      this.#reruns.clear()
      return 'problem' in verdict
        ? { ...verdict, problem: explain(verdict.problem) }
        : { ...verdict, isSuperseded: this.#wasOverwritten }
    }
    this.#progress = progress
    this.#logRules(progress)
    const isMended = !verdict.objects?.some(
      (object) => object.state !== 'ready' && objectLabel(object) === this.#lastError?.object,
    )
    const problem = verdict.problem && explain(verdict.problem)
    // A retry hides Flux's error, so the last one is kept until its object is ready.
    if (verdict.problem?.origin) this.#lastError = problem
    else if (isMended) this.#lastError = undefined
    const cause = problem ?? this.#lastError ?? judgement.idle ?? silentAgent(snapshot)
    const waitingOn = { ...verdict, problem: cause }
    const waitedMs = deadline.elapsedMs - (this.#startedAtMs ??= deadline.elapsedMs)
    if (waitedMs >= waitMs) return timedOut(waitingOn, waitedMs)
    const mayAsk = this.criteria.isOurs && !this.#wasOverwritten
    if (mayAsk) this.rerun = this.#reruns.due(needRun, snapshot)
    return { ...waitingOn, recheckAt: settlesAt(evidence) }
  }

  #logRules(progress: ProgressByObject): void {
    const rules = [...progress]
      .flatMap(([label, { isReady, unmet }]) =>
        unmet && !isReady ? `${label} [${unmet.rule}]` : [],
      )
      .join(', ')
    if (rules !== this.#loggedRules) this.context.log.debug(`Unmet rules: ${rules}`)
    this.#loggedRules = rules
  }

  #explain(
    problem: Problem,
    live: WireFlux,
    { configuration }: Snapshot,
    objects?: readonly ObjectState[],
    culprit?: string,
  ): Problem {
    return diagnose(problem, {
      resourceKind: 'fluxConfigurations',
      objects,
      namespace: configuration.namespace,
      scope: configuration.scope,
      isPreview: this.spec.owner !== undefined,
      isPinned: pinOf(configuration) !== undefined,
      url: configuration.source.url,
      publicKey: live.properties?.repositoryPublicKey || undefined,
      isThisRepository: isThisRepository(this.context, configuration.source.url),
      path: culprit && configuration.kustomizations[culprit]?.path,
    })
  }

  /** Goes on under a spec that somebody else wrote, if that can still lead to our change. */
  async #noticeOtherWrite(snapshot: Snapshot): Promise<Problem | undefined> {
    const { configuration: ours, revision, isOurs, waitFor, baseline } = this.criteria
    const live = snapshot.configuration
    const edited = differences(ours, live)
    if (edited.length === 0) return undefined

    this.#wasOverwritten = true
    // A new tag settles the revision as a new pin does, so `wait` need not wait for one that cannot come.
    const tag = live.source.repositoryRef?.tag
    const isNewTag = !isOurs && tag !== undefined && tag !== ours.source.repositoryRef?.tag
    const pin = pinOf(live) ?? (isNewTag ? await headOf(this.context, live.source) : undefined)
    const isNewPin = pin !== undefined && revision !== undefined && !isRevision(pin, revision)
    const leadsOn = isNewPin
      ? isSameRepository(ours.source.url, live.source.url) &&
        (await isSuccessor(this.context.history, live, revision, pin))
      : !isOurs
    if (!leadsOn) {
      return {
        reason: 'Overwritten',
        message: `Someone else changed the configuration during the wait: ${edited.join(', ')}.`,
        remedy: 'Put the jobs that write it in one `concurrency` group, and run again.',
      }
    }
    const isAll = waitFor.length === Object.keys(ours.kustomizations).length
    const keys = Object.keys(live.kustomizations).filter((key) => isAll || waitFor.includes(key))
    this.criteria = {
      ...this.criteria,
      configuration: live,
      waitFor: keys,
      baseline: this.#last ?? baseline ?? snapshot,
    }
    this.#progress = new Map()
    this.#reruns.clear()
    this.#succeededAt = this.#startedAtMs = undefined
    return undefined
  }
}
