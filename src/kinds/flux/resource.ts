import { Failure, Refused } from '../../core/problem.js'
import type { Outputs } from '../../core/report.js'
import { NotSent } from '../../services/azure/faults.js'
import { ArmResource, deletion, isBusy } from '../arm-resource.js'
import {
  childId,
  type ClusterContext,
  type Goal,
  type Resource,
  type Step,
  type WriteResult,
} from '../resource.js'
import { keysThatPrune, lossesOfDeleting, warnIfSuspended } from './plan/change.js'
import { type Configuration, FLUX, fluxLabel, type FluxSpec } from './model/configuration.js'
import { warnOfMissedKeys } from './plan/credentials.js'
import { checkOwner } from './plan/early-checks.js'
import { checkHealth } from './verdict/health.js'
import { fluxOutputs, snapshotOf } from './model/live.js'
import { type Checked, checkRequestOf, type CheckManifests } from './plan/manifests/request.js'
import { thisRepositoryUrl } from './plan/pin.js'
import { type Found, type Proposal, propose, proposeNothing } from './plan/proposal.js'
import { withHistoryOf } from './plan/remote.js'
import { apiVersionFor, hasBranchBesideCommit } from './plan/request.js'
import { RollbackPoint } from './operations/rollback-point.js'
import { proposeRollback, type Rollback, rollbackSpec } from './operations/rollback.js'
import { undoInputs } from './operations/undo-inputs.js'
import { releasesToUpgrade } from './verdict/applied-rules.js'
import { type Criteria, criteriaOf } from './verdict/criteria.js'
import { headOf } from './verdict/expected-revision.js'
import { appliedRevision, type Snapshot } from './model/snapshot.js'
import { Watch } from './verdict/watch.js'

export interface FluxContext extends ClusterContext {
  /** Unset where the check is off. */
  readonly checkManifests?: CheckManifests
}

export class FluxResource implements Resource {
  readonly kind = FLUX
  readonly name: string
  readonly #arm: ArmResource
  /** The read on which our write rested, kept in case its answer is lost and a new plan finds no change. */
  #sent?: { readonly baseline?: Snapshot }
  #replaced?: Configuration
  #wasBranchRefused = false
  /** Made once, on the first read. After a write, it would be too late to refuse. */
  #checked?: Promise<Checked | undefined>
  #oldReleases?: Criteria['oldReleases']

  constructor(
    private context: FluxContext,
    private readonly spec: FluxSpec,
    readonly after: readonly string[],
    private readonly rollback?: Rollback,
  ) {
    this.name = spec.name
    const id = childId(context.cluster, this.kind, spec.name)
    this.#arm = new ArmResource(context, fluxLabel(spec.name), id, apiVersionFor(spec))
  }

  async plan(goal: Goal): Promise<Step> {
    const { spec } = this
    let { context } = this
    // Asked now, so that it does not wait for Azure's answer.
    const isAwaited = goal === 'present' && !context.isPlan && !spec.revision
    const url = spec.source.url ?? (context.run && thisRepositoryUrl(context))
    if (isAwaited && spec.sourceKind === 'GitRepository') {
      void headOf(context, { ...spec.source, url })
    }
    const found = await this.#read()
    checkOwner(spec, found?.snapshot.configuration)
    if (goal === 'absent') return this.#deleting(found)
    context = this.context = await withHistoryOf(context, spec, found?.snapshot.configuration)
    if (goal === 'present') {
      const earlier = { replaced: this.#replaced, wasBranchRefused: this.#wasBranchRefused }
      const proposal = this.rollback
        ? proposeRollback(context, spec, found, this.rollback, earlier)
        : await propose(context, spec, found, earlier)
      const step = await this.#converging(goal, found, proposal)
      const unhealthy =
        context.isPlan && found ? await checkHealth(context, found, () => this.#read()) : undefined
      return { ...step, refusal: step.refusal ?? unhealthy }
    }
    if (!found) {
      throw new Failure({ message: 'It does not exist, so there is nothing to wait for.' })
    }
    return this.#converging(goal, found, proposeNothing(context, spec, found))
  }

  async #read(): Promise<Found | undefined> {
    const { arm, cluster, deadline } = this.context
    if (this.context.willBeEmpty) return undefined
    const askedAt = deadline.clock.now()
    const live = await arm.getFlux(cluster, this.name, this.#arm.apiVersion)
    return live && { live, snapshot: snapshotOf(this.name, live, askedAt, deadline.clock.now()) }
  }

  #deleting(found: Found | undefined): Step {
    const { context, spec } = this
    const { apiVersion } = this.#arm
    const previousRevision = found && appliedRevision(found.snapshot)?.id
    const configuration = found?.snapshot.configuration
    const losses = found && !spec.owner ? lossesOfDeleting(found.snapshot) : []
    const notes = (prunes: boolean, effect: string): string[] =>
      (configuration ? keysThatPrune(configuration, prunes) : []).map(
        (key) => `The kustomization ${key} ${effect}.`,
      )
    const pruned = notes(true, 'prunes, so all that it applied is deleted from the cluster')
    const kept = notes(false, 'does not prune, so what it applied stays on the cluster')
    if (configuration && !spec.owner) warnIfSuspended(context.log, this.name, configuration)
    return {
      change: deletion(found?.live, context.safety.forceDelete ? [] : losses),
      outputs: { ...fluxOutputs(found?.live, apiVersion), previousRevision },
      notes: [...(context.isPlan ? pruned : []), ...(losses.length === 0 ? kept : [])],
      write: found && (() => this.#delete(found)),
      check: async () => {
        const live = found && (await this.#read())?.live
        const verdict = await this.#arm.untilAbsent(live, live?.properties?.errorMessage)
        return { verdict, outputs: { ...fluxOutputs(live, apiVersion), previousRevision } }
      },
    }
  }

  /** A suspended preview is resumed first, since Flux would otherwise leave its workloads running. */
  async #delete({ live, snapshot }: Found): Promise<WriteResult> {
    const { context, spec } = this
    const { id, apiVersion } = this.#arm
    const { forceDelete } = context.safety
    if (!spec.owner || !snapshot.configuration.suspend || isBusy(live) || forceDelete) {
      return this.#arm.remove(live, forceDelete)
    }
    const body = { properties: { suspend: false } }
    await context.arm.write({ method: 'PATCH', id, apiVersion, body })
    return { planAgain: 'Resuming it first, so that Flux prunes.' }
  }

  async #converging(goal: Goal, found: Found | undefined, proposal: Proposal): Promise<Step> {
    const { context, spec } = this
    const { desired, change, body, note } = proposal
    const baseline = this.#sent && change.action === 'none' ? this.#sent.baseline : found?.snapshot
    const criteria = await criteriaOf(context, spec, goal, proposal, baseline)
    const manifests = await (this.#checked ??= this.#check(proposal, found?.snapshot))
    const watch = new Watch(context, spec, this.#arm, {
      ...criteria,
      oldReleases: this.#oldReleases,
    })
    const rollbackPoint = new RollbackPoint(this.#replaced ?? baseline?.configuration, criteria)
    if (context.safety.rollback && criteria.isOurs && !context.isPlan && !this.rollback) {
      await rollbackPoint.learnFromFleet(context, this.#arm.apiVersion)
    }
    const outputsOf = (read: Found | undefined): Outputs => ({
      ...fluxOutputs(read?.live, apiVersionFor(spec, desired.source)),
      appliedRevision: watch.applied ?? (read && appliedRevision(read.snapshot)?.id),
      previousRevision: rollbackPoint.revision?.id,
    })
    let unjudged = body ? undefined : found

    return {
      change,
      refusal: manifests?.refusal,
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
        const verdict = await watch.observe(read?.live, read?.snapshot)
        if (found && read && verdict.state !== 'waiting') {
          warnOfMissedKeys(context.log, spec, proposal.change, found.live, read.live)
        }
        rollbackPoint.latest = read?.snapshot
        if (read && verdict.state === 'waiting') rollbackPoint.learnFrom(read.snapshot)
        return { verdict, outputs: outputsOf(read) }
      },
      undo: criteria.isOurs ? () => this.#undo(rollbackPoint, watch) : undefined,
    }
  }

  async #check(proposal: Proposal, snapshot: Snapshot | undefined): Promise<Checked | undefined> {
    const { context, spec } = this
    if (!context.checkManifests || this.rollback) return undefined
    const request = await checkRequestOf(context, spec, proposal, snapshot)
    const checked = request && (await context.checkManifests(request))
    if (checked && snapshot) this.#oldReleases = releasesToUpgrade(checked.result.check, snapshot)
    return checked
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
      const isHalfDone = result === 'sent' && proposal.isInterim
      return isHalfDone ? { planAgain: 'Turning pruning off first.' } : result
    } catch (error) {
      // Nobody has seen Azure's words for this refusal, so any 400 earns one try without the branch.
      const isBadRequest = error instanceof Refused && error.httpStatus === 400
      if (!isBadRequest || this.#wasBranchRefused || !hasBranchBesideCommit(desired)) throw error
      this.#wasBranchRefused = true
      const message = `Azure refused the write, so the commit is sent without its branch. ${error.message}`
      throw new NotSent({ object: this.#arm.object, message })
    }
  }

  #undo(point: RollbackPoint, watch: Watch): ReturnType<NonNullable<Step['undo']>> {
    if (watch.rollbackRefusal) return watch.rollbackRefusal
    const rollback = point.rollback(this.context.run)
    if (typeof rollback === 'string') return rollback
    const waiting = { ...this.context.waiting, waitFor: rollback.waitFor }
    const context = { ...this.context, waiting, gatesOthers: false }
    return {
      resource: new FluxResource(context, rollbackSpec(this.spec, rollback), [], rollback),
      note: 'A rollback puts the spec back, at the revision that last ran healthily. It cannot restore secrets.',
    }
  }
}
