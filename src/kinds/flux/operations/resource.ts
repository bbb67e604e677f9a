import { type Change, NO_CHANGE } from '../../../core/change.js'
import { TransientError } from '../../../core/problem.js'
import type { ClusterContext, Goal, Resource, Step } from '../../resource.js'
import { FLUX } from '../model/configuration.js'
import { fluxResources } from '../kind.js'
import { FluxResource } from '../resource.js'
import { shortId } from '../model/revision.js'
import { type OperationSpec, operationSpec, type RollBack } from './operation.js'

type Checked = Awaited<ReturnType<Step['check']>>

const NOT_HELD = 'It is not held, so the next merge deploys. `suspend` stops that.'

/** The configurations alone: an operation installs no Flux extension. */
export function operationResources(
  context: ClusterContext,
  specs: readonly OperationSpec[],
): Resource[] {
  const resources = fluxResources(context, specs, [], 'present')
  return specs.flatMap((spec, index) =>
    resources[index] ? new OperatedResource(context, spec, resources[index]) : [],
  )
}

/** A configuration that is suspended, resumed or rolled back. */
class OperatedResource implements Resource {
  readonly kind = FLUX
  readonly name: string
  readonly after: readonly string[]
  /** Set once the cluster runs the commit that is to be held. */
  #hold?: Hold

  constructor(
    private readonly context: ClusterContext,
    private readonly spec: OperationSpec,
    private readonly configuration: Resource,
  ) {
    this.name = spec.name
    this.after = configuration.after
  }

  async plan(goal: Goal): Promise<Step> {
    // To plan the rollback again would lift the hold.
    if (this.#hold) return this.#hold.startOver()
    const { name, operation } = this.spec
    const step = await this.configuration.plan(goal)
    if (operation.command !== 'rollback') {
      const opposite = operation.command === 'suspend' ? 'resume' : 'suspend'
      return { ...step, undoInputs: step.undoInputs && { command: opposite, name } }
    }
    const check = (): Promise<Checked> => this.#hold?.check() ?? this.#check(step, operation)
    if (!operation.hold) return { ...step, check }
    // With the commit already pinned, the only write is the hold's, which comes after the verdict.
    const write = step.write ?? (() => Promise.resolve('sent' as const))
    return { ...step, change: withHold(step.change), undoInputs: undefined, write, check }
  }

  async #check(step: Step, { commit, hold }: RollBack): Promise<Checked> {
    const { verdict, outputs } = await step.check()
    // A later commit is a success for a deployment, but it is what a rollback set out to leave.
    if (verdict.state === 'superseded') {
      const problem = {
        reason: 'Overwritten',
        message: `Someone deployed a later commit during the wait, so the cluster does not run ${shortId(commit)}.`,
        remedy: 'Stop the deployments, and run the rollback again with `hold: true`.',
      }
      return { outputs, verdict: { state: 'failed', problem, objects: verdict.objects } }
    }
    if (hold && verdict.state === 'ready') {
      this.#hold = new Hold(this.context, this.spec, commit, { verdict, outputs })
      return this.#hold.check()
    }
    if (hold && (verdict.state === 'failed' || verdict.state === 'timed-out')) {
      const remedy = [verdict.problem.remedy, NOT_HELD].filter(Boolean).join(' ')
      return { outputs, verdict: { ...verdict, problem: { ...verdict.problem, remedy } } }
    }
    return { verdict, outputs }
  }
}

/** Suspends a configuration whose rollback has `reached` its commit. */
class Hold {
  readonly #suspension: Resource
  #sent?: Step

  constructor(
    context: ClusterContext,
    spec: OperationSpec,
    private readonly commit: string,
    private readonly reached: Checked,
  ) {
    const suspending = operationSpec(spec, { command: 'suspend', heldAt: commit })
    this.#suspension = new FluxResource(context, suspending, [])
  }

  /** After a fault, the next check reads again, and writes only if the first write was lost. */
  startOver(): Step {
    this.#sent = undefined
    return { change: NO_CHANGE, outputs: this.reached.outputs, check: () => this.check() }
  }

  async check(): Promise<Checked> {
    this.#sent ??= await this.#send()
    const { verdict, outputs: latest } = await this.#sent.check()
    // Azure may show no revisions for what is suspended.
    const { appliedRevision, previousRevision } = this.reached.outputs
    const outputs = { ...latest, appliedRevision, previousRevision }
    const { objects } = this.reached.verdict
    const commit = shortId(this.commit)
    if (verdict.state === 'waiting') {
      const note = `The cluster runs ${commit}, and is being held there. ${verdict.note}`
      return { outputs, verdict: { ...verdict, objects, note } }
    }
    if (verdict.state !== 'applied') return { verdict, outputs }
    const note = `It is held at ${commit}: Flux is suspended, and deployments are refused until \`resume\`.`
    return { outputs, verdict: { state: 'ready', objects, note } }
  }

  async #send(): Promise<Step> {
    const step = await this.#suspension.plan('present')
    const result = (await step.write?.()) ?? 'sent'
    if (result !== 'sent') throw new TransientError({ message: result.planAgain })
    return step
  }
}

/** The change as it will stand in the end. What was suspended is resumed only for the wait. */
function withHold(change: Change): Change {
  const others = change.fields.filter(({ path }) => path !== 'suspend')
  const wasSuspended = others.length < change.fields.length
  const fields = wasSuspended
    ? others
    : [...others, { path: 'suspend', before: false, after: true }]
  return { ...change, action: 'update', fields }
}
