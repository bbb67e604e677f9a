import { NO_CHANGE } from '../../core/change.js'
import { hostOf } from '../../core/git-url.js'
import { Refused } from '../../core/problem.js'
import type { Outputs } from '../../core/report.js'
import type { Verdict } from '../../core/verdict.js'
import { NotSent } from '../../services/azure/faults.js'
import type { WireFlux } from '../../services/azure/wire.js'
import { ArmResource, isBusy, isDeleting } from '../arm-resource.js'
import {
  childId,
  type Goal,
  type Poll,
  type Resource,
  type Step,
  type Undo,
  type WriteResult,
} from '../resource.js'
import { withoutLiveValues } from '../withheld.js'
import { type Configuration, FLUX, fluxLabel, type FluxSpec } from './model/configuration.js'
import { stuckKeysProblem } from './plan/credentials.js'
import { checkOwner } from './plan/early-checks.js'
import { withFetchableRef } from './plan/fetchable.js'
import { checkHealth } from './verdict/health.js'
import {
  checkRequestOf,
  deletionRequestOf,
  type FluxContext,
  underWayRequestOf,
} from './plan/manifests/request.js'
import { thisRepositoryUrl } from './model/repository.js'
import { emptySecretProblem } from './model/secret-variables.js'
import { storesCredential } from './plan/new-host.js'
import { propose, proposeNothing } from './plan/proposal.js'
import { apiVersionFor, hasBranchBesideCommit, type Proposal } from './plan/request.js'
import { fluxOutputs, type Found, snapshotOf } from './model/live.js'
import { withHistoryOf } from './plan/remote.js'
import { deletionStep } from './operations/deletion.js'
import { draftOf } from './operations/draft.js'
import { inputsOfMove } from './operations/move.js'
import { withRecords } from './operations/target.js'
import { withoutPruning, withWayBack } from './operations/keep-data.js'
import { deployedCommits, NOTHING_FOUND, type Review, reviewOf } from './plan/losses.js'
import { HOLD_FIELD, holdPoll, nameHolder, NOT_HELD, rollbackVerdict } from './operations/hold.js'
import { isOperation, type Operation, operationSpec } from './operations/operation.js'
import { proposeOperation } from './operations/proposal.js'
import { rerunWrite } from './operations/rerun.js'
import { RollbackPoint } from './operations/rollback-point.js'
import { proposeRollback, type Rollback, rollbackSpec } from './operations/rollback.js'
import { undoInputs } from './operations/undo-inputs.js'
import { bothExpectations, type Expectations, expectationsOf } from './verdict/expectations.js'
import { criteriaOf } from './verdict/criteria.js'
import { headOf } from './verdict/expected-revision.js'
import { appliedRevision, type Snapshot } from './model/snapshot.js'
import { Watch } from './verdict/watch.js'

/** A rollback that the cluster runs, and that has yet to be held. */
interface Reached {
  readonly poll: Poll
  readonly commit: string
  readonly suspension: Resource
}

export class FluxResource implements Resource {
  readonly kind = FLUX
  readonly name: string
  readonly #arm: ArmResource
  /** The read on which our write rested, kept in case its answer is lost and a new plan finds no change. */
  #sent?: { readonly baseline?: Snapshot }
  #replaced?: Configuration
  #wasBranchRefused = false
  /** It stands once the write was sent, since it would then be too late to refuse. */
  #reviewed = NOTHING_FOUND
  #expected: Expectations = {}
  /** From then on only the hold is planned, since planning the rollback again would lift it. */
  #reached?: Reached

  constructor(
    private context: FluxContext,
    private spec: FluxSpec,
    readonly after: readonly string[],
    private readonly rollback?: Rollback,
  ) {
    this.name = spec.name
    const id = childId(context.cluster, this.kind, spec.name)
    this.#arm = new ArmResource(context, fluxLabel(spec.name), id, apiVersionFor(spec))
  }

  async plan(goal: Goal): Promise<Step> {
    if (this.#reached) return this.#holding(this.#reached)
    this.spec = await withRecords(this.context, this.spec)
    return this.#plan(goal).catch((error: unknown) => nameHolder(this.context, this.name, error))
  }

  async #plan(goal: Goal): Promise<Step> {
    const { spec } = this
    // Asked now, so that it does not wait for Azure's answer.
    const url = spec.source.url ?? (this.context.run && thisRepositoryUrl(this.context))
    if (goal === 'present' && !spec.revision && spec.sourceKind === 'GitRepository') {
      void headOf(this.context, { ...spec.source, url })
    }
    const found = await this.#read()
    checkOwner(spec, found?.snapshot.configuration)
    if (goal === 'absent') {
      const read = async (): Promise<WireFlux | undefined> => (await this.#read())?.live
      const step = deletionStep(this.context, spec, this.#arm, found, read)
      const isLive = found && !isDeleting(found.live)
      const request = isLive ? deletionRequestOf(spec, found.snapshot) : undefined
      const { losses } = await reviewOf(this.context, request)
      return { ...step, change: { ...step.change, losses: [...step.change.losses, ...losses] } }
    }
    const context = await withHistoryOf(this.context, spec, found?.snapshot.configuration)
    this.context = context
    if (goal === 'as-is') return this.#converging(goal, found, proposeNothing(spec, found))

    const step = await this.#converging(goal, found, await this.#propose(found))
    if (isOperation(spec)) return this.#operating(step, spec.operation)
    const unhealthy =
      context.isPlan && found ? await checkHealth(context, found, () => this.#read()) : undefined
    return { ...step, refusal: step.refusal ?? unhealthy }
  }

  async #propose(found: Found | undefined): Promise<Proposal> {
    const { context, spec, rollback } = this
    const earlier = {
      replaced: this.#replaced,
      wasBranchRefused: this.#wasBranchRefused,
      hasSent: this.#sent !== undefined,
    }
    if (rollback) {
      const to = await withFetchableRef(context, spec, rollback.to, rollback.from)
      return proposeRollback(context, spec, found, { ...rollback, to }, earlier)
    }
    if (isOperation(spec)) return proposeOperation(context, spec, found, earlier)
    return propose(context, spec, found, earlier)
  }

  #operating(step: Step, operation: Operation): Step {
    if (operation.command === 'resume' && (operation.commit ?? operation.followed)) return step
    if (operation.command !== 'rollback') {
      const command = operation.command === 'suspend' ? 'resume' : 'suspend'
      return { ...step, undoInputs: step.undoInputs && { command, name: this.name } }
    }
    const { commit = '', hold } = operation
    const judging = (each: Step): Step => ({
      ...each,
      ...(hold && { undoInputs: undefined, later: { fields: [HOLD_FIELD], ifOmitted: NOT_HELD } }),
      check: async () => {
        const { verdict, outputs, next } = await each.check()
        const poll = { verdict: rollbackVerdict(verdict, commit), outputs }
        if (!hold || verdict.state !== 'ready') return { ...poll, next: next && judging(next) }
        const suspending = operationSpec(this.spec, { command: 'suspend', heldAt: commit })
        const suspension = new FluxResource(this.context, suspending, [])
        this.#reached = { poll, commit, suspension }
        return { ...poll, next: await this.#holding(this.#reached) }
      },
    })
    return judging(step)
  }

  async #holding({ poll, commit, suspension }: Reached): Promise<Step> {
    const { write, check } = await suspension.plan('present')
    return {
      isFollowUp: true,
      change: { ...NO_CHANGE, action: 'update', fields: [HOLD_FIELD] },
      outputs: poll.outputs,
      write,
      check: async () => holdPoll(await check(), poll, commit),
    }
  }

  async #read(): Promise<Found | undefined> {
    const { arm, cluster, deadline } = this.context
    if (this.context.willBeEmpty) return undefined
    const askedAt = deadline.clock.now()
    const live = await arm.getFlux(cluster, this.name, this.#arm.apiVersion)
    return live && { live, snapshot: snapshotOf(this.name, live, askedAt, deadline.clock.now()) }
  }

  async #converging(goal: Goal, found: Found | undefined, proposal: Proposal): Promise<Step> {
    const { context, spec } = this
    const { desired, change, body, note } = proposal
    const baseline = this.#sent && change.action === 'none' ? this.#sent.baseline : found?.snapshot
    const criteria = await criteriaOf(context, spec, goal, proposal, baseline)
    const isOpen = goal === 'present' && (this.rollback ?? !(this.#sent ?? this.#replaced))
    if (isOpen) this.#reviewed = await this.#review(proposal, found?.snapshot)
    const { checked, losses } = this.#reviewed
    // The check of manifests knows whether an empty secret is used.
    const isChecked = context.checkManifests && checked?.result.check.outcome !== 'not-checked'
    const mayMissEmpty = isOpen && !isChecked && change.action !== 'none'
    const isGoingBack =
      this.rollback ?? (isOperation(spec) && spec.operation.command === 'rollback')
    const watch = new Watch(context, spec, this.#arm, { ...criteria, ...this.#expected })
    const rollbackPoint = new RollbackPoint(this.#replaced ?? baseline?.configuration, criteria)
    // A hold is part of its rollback's record.
    const isHold = isOperation(spec) && 'heldAt' in spec.operation
    if (isOpen && criteria.isOurs && !this.rollback && !isHold && !spec.owner) {
      context.releases.note(this.name, draftOf(spec, desired, found?.snapshot))
    }
    const outputsOf = (read: Found | undefined): Outputs => ({
      ...fluxOutputs(read?.live, apiVersionFor(spec, desired.source)),
      appliedRevision: watch.applied ?? (read && appliedRevision(read.snapshot)?.id),
      previousRevision: rollbackPoint.revision?.id,
    })
    let unjudged = body ? undefined : found

    const step: Step = {
      change: { ...change, losses: [...change.losses, ...losses] },
      // What allowed a loss on the way here says nothing of the way back.
      commits: isGoingBack ? [] : deployedCommits(context, spec, desired, found?.snapshot),
      refusal:
        checked?.refusal ?? (mayMissEmpty ? emptySecretProblem(spec, found?.snapshot) : undefined),
      outputs: outputsOf(found),
      notes: note ? [note] : [],
      superseded: proposal.isSuperseded ? 'a later commit is pinned on the cluster' : undefined,
      isLatest: proposal.isFollowing,
      undoInputs:
        change.action === 'none' ? undefined : undoInputs(this.name, rollbackPoint.toUndo, desired),
      write: body && (() => this.#write(found, baseline, proposal)),
      check: async () => {
        const read = unjudged ?? (await this.#read())
        unjudged = undefined
        const observed = await watch.observe(read?.live, read?.snapshot)
        const isDone = read && observed.state === 'ready' && !context.isPlan
        const problem = isDone && stuckKeysProblem(spec, proposal.change, read.live)
        const verdict: Verdict = problem ? { state: 'failed', problem } : observed
        rollbackPoint.latest = read?.snapshot
        if (read && verdict.state === 'waiting') rollbackPoint.learnFrom(read.snapshot)
        const outputs = outputsOf(read)
        const rerun = watch.rerun && rerunWrite(context, spec, this.#arm, watch.rerun)
        return { verdict, outputs, next: rerun && { ...step, outputs, ...rerun } }
      },
      undo: criteria.isOurs ? () => this.#undo(rollbackPoint, watch) : undefined,
    }
    return step
  }

  /** What the manifests say against the write. */
  async #review(proposal: Proposal, snapshot: Snapshot | undefined): Promise<Review> {
    const { context, spec, rollback } = this
    const { desired, isSuperseded } = proposal
    if (!context.checkManifests || isSuperseded) return NOTHING_FOUND
    const request = await checkRequestOf(context, spec, desired, snapshot)
    // What ran before the failure has been built once, and the report is about the change.
    const asked = request && rollback ? { ...request, isAdvisory: true, isAside: true } : request
    const underWay = request && !rollback ? underWayRequestOf(request) : undefined
    const review = await reviewOf(context, asked && underWay ? { ...asked, isAside: true } : asked)
    const { checked, losses } = review
    const timing = { isUnderWay: request?.isUnderWay, undo: rollback }
    if (checked) this.#expected = expectationsOf(checked.result.check, snapshot, timing)
    // Only the write can be held back, but the push must be live too before the step is green.
    const ofPush = (await reviewOf(context, underWay)).checked?.result.check
    if (ofPush) {
      const more = expectationsOf(ofPush, snapshot, { isUnderWay: true })
      this.#expected = bothExpectations(this.#expected, more)
    }
    const operation = isOperation(spec) ? spec.operation : undefined
    if (losses.length === 0 || !snapshot || !(rollback ?? operation?.command === 'rollback')) {
      return review
    }
    const unpruned = withoutPruning(desired)
    const other = await checkRequestOf(context, spec, unpruned, snapshot)
    const remaining = await reviewOf(context, other && { ...other, isAside: true })
    const changed = proposal.change.fields.map(({ path, after }) => ({ path, value: after }))
    const inputs =
      operation?.command === 'rollback'
        ? inputsOfMove(this.name, { ...operation, prune: false })
        : withoutLiveValues(undoInputs(this.name, unpruned, snapshot.configuration), changed)
    return { ...review, losses: withWayBack(losses, remaining.losses, inputs, context.cluster) }
  }

  async #write(
    found: Found | undefined,
    baseline: Snapshot | undefined,
    proposal: Proposal,
  ): Promise<WriteResult> {
    const { context, spec } = this
    const { desired, change, body } = proposal
    if (found && change.action === 'replace') {
      this.#replaced ??= found.snapshot.configuration
      return this.#arm.deleteToReplace(found.live, context.safety.forceDelete)
    }
    if (!isBusy(found?.live)) this.#sent = { baseline }
    const apiVersion = apiVersionFor(spec, desired.source)
    try {
      const method = found ? 'PATCH' : 'PUT'
      const result = await this.#arm.write(found?.live, { method, apiVersion, body })
      return result === 'sent' && proposal.interim ? { planAgain: proposal.interim } : result
    } catch (error) {
      // Nobody has seen Azure's words for this refusal, so any 400 earns one try without the branch.
      const isBadRequest = error instanceof Refused && error.httpStatus === 400
      if (!isBadRequest || this.#wasBranchRefused || !hasBranchBesideCommit(desired)) throw error
      this.#wasBranchRefused = true
      const message = `Azure refused the write, so the commit is sent without its branch. ${error.message}`
      throw new NotSent({ object: this.#arm.object, message })
    }
  }

  async #undo(point: RollbackPoint, watch: Watch): Promise<Undo | string> {
    if (watch.rollbackRefusal) return watch.rollbackRefusal
    if (!this.spec.owner) await point.learnFromRecords(this.context.releases)
    const rollback = point.rollback(this.context.run)
    if (typeof rollback === 'string') return rollback
    const [left, host] = [rollback.from, rollback.to].map(({ source }) => hostOf(source.url))
    if (left !== host && storesCredential(this.spec)) {
      return `It would send the credential for ${left} to ${host}. Apply the old source with its own.`
    }
    const waiting = { ...this.context.waiting, waitFor: rollback.waitFor }
    const context = { ...this.context, waiting, gatesOthers: false }
    return {
      resource: new FluxResource(context, rollbackSpec(this.spec, rollback), [], rollback),
      note: 'A rollback puts the spec back, at the revision that last ran healthily. It cannot restore secrets.',
    }
  }
}
