import { type Loss, NO_CHANGE } from '../../core/change.js'
import { Failure, Forbidden } from '../../core/problem.js'
import type { Outputs } from '../../core/report.js'
import type { Verdict } from '../../core/verdict.js'
import { input } from '../../core/wording.js'
import type { WireExtension } from '../../services/azure/wire.js'
import {
  ArmResource,
  deletion,
  envelopeOf,
  hasFailed,
  ifOffered,
  isBusy,
  isDeleting,
} from '../arm-resource.js'
import { sameText, shownFields } from '../fields.js'
import {
  API_VERSION,
  childId,
  type ClusterContext,
  type Goal,
  keyOf,
  type Resource,
  type Step,
} from '../resource.js'
import { withoutEchoes } from '../withheld.js'
import { Bystanders } from './bystanders.js'
import { findInstalled, FLUX_TYPE, refuseTwin } from './installed.js'
import { proposeExtension } from './proposal.js'
import { type ExtensionSpec, FIELD_SINCE } from './schema.js'
import { needsMode } from './upgrades.js'

/** For these, az adds settings or creates other resources, which a plain write does not. */
const HELPED_BY_AZ =
  /^microsoft\.(azuremonitor\.containers(\.metrics)?|azuredefender\.kubernetes|openservicemesh|azureml\.kubernetes|dapr|dataprotection\.kubernetes)$/i

export const EXTENSION = { key: 'extensions', label: 'Extension' }

const NOTHING: Step = {
  change: NO_CHANGE,
  outputs: {},
  check: async () => ({ verdict: { state: 'ready' }, outputs: {} }),
}

export interface ExtensionOptions {
  readonly isImplicit: boolean
  /** The extensions that the run names. */
  readonly declared: readonly ExtensionSpec[]
  /** The extensions that the run writes before this one. */
  readonly earlier: readonly ExtensionSpec[]
  /** The configurations that the run names. */
  readonly configurations: readonly string[]
}

export class ExtensionResource implements Resource {
  readonly kind = EXTENSION
  readonly name: string
  readonly after: readonly string[]
  readonly isImplicit: boolean
  readonly #arm: ArmResource
  readonly #bystanders: Bystanders
  #hasPlanned = false
  /** Set before the request, so that the run retries its own write even if the answer is lost. */
  #hasSent = false

  constructor(
    private readonly context: ClusterContext,
    private readonly spec: ExtensionSpec,
    private readonly options: ExtensionOptions,
  ) {
    this.name = spec.name
    this.after = options.earlier.slice(-1).map(({ name }) => keyOf({ kind: EXTENSION, name }))
    this.isImplicit = options.isImplicit
    const id = childId(context.cluster, this.kind, spec.name)
    this.#arm = new ArmResource(context, `Extension ${spec.name}`, id, API_VERSION)
    this.#bystanders = new Bystanders(context, options.configurations)
  }

  async plan(goal: Goal): Promise<Step> {
    const all = await this.#list()
    if (!all) return NOTHING
    const named = all.find((each) => sameText(each.name, this.name))
    const found = findInstalled(this.spec, all, this.options.declared)
    if (this.isImplicit && found && !isFlux(found)) {
      throw new Failure({
        message: `Flux is not installed, and another extension has the name ${this.name}.`,
        remedy: `Add an extension of type ${FLUX_TYPE} under another name.`,
      })
    }
    // A delete touches only the name that it was given.
    const live = goal === 'absent' ? named : found
    if (!live && this.spec.onlyIfInstalled && goal !== 'absent' && !this.#hasSent) {
      return { ...NOTHING, notes: ['It is not installed, and stays so.'] }
    }
    const name = live?.name ?? this.name
    this.#arm.id = childId(this.context.cluster, this.kind, name)
    this.#arm.apiVersion = this.spec.apiVersion ?? API_VERSION
    const observing = this.#observe(goal, name, live)
    if (goal === 'as-is') return { ...observing, change: NO_CHANGE }
    if (this.isImplicit && live && !this.#hasSent && !isDeleting(live)) {
      return this.#leaveAlone(observing, live)
    }
    if (goal === 'present') {
      const step = await this.#planPresent(name, live)
      const { action } = step.change
      if (action === 'create' || action === 'replace') {
        refuseTwin({ ...this.spec, name }, all, this.options.earlier)
      }
      if (action !== 'replace') return isFlux(live) ? this.#mindingBystanders(step) : step
      const losses = [...step.change.losses, ...(await this.#stranded(live, []))]
      return { ...step, change: { ...step.change, losses } }
    }
    return {
      ...observing,
      notes: found && !live ? [`It stays installed, under the name ${found.name}.`] : [],
      change: deletion(live, await this.#stranded(live, this.options.configurations)),
      write: live && (() => this.#arm.remove(live, this.context.safety.forceDelete)),
    }
  }

  /**
   * Flux that the step does not name is waited for, but never written. A failed upgrade usually
   * leaves the earlier version running, so only a failed install that the run saw stops it.
   */
  #leaveAlone(observing: Pick<Step, 'outputs' | 'check'>, live: WireExtension): Step {
    const warning = {
      object: `Extension ${live.name}`,
      message:
        "Flux's extension is Failed. This step does not name it, so it goes on without changing it.",
      remedy: `If Flux does not run, write it again in a step with ${input('extension-name', live.name ?? '')}.`,
    }
    if (hasFailed(live)) this.context.log.warn(warning)
    const isInstalling = sameText(live.properties?.provisioningState, 'Creating')
    const check: Step['check'] = async () => {
      const { verdict, outputs } = await observing.check()
      if (verdict.state !== 'failed' || isInstalling || !outputs.id) return { verdict, outputs }
      if (!hasFailed(live)) this.context.log.warn(warning)
      return { verdict: { state: 'ready', note: 'It is Failed, and was left alone.' }, outputs }
    }
    return { change: NO_CHANGE, outputs: observing.outputs, check }
  }

  /** Flux's extension is ready only if what it ran well still runs. */
  #mindingBystanders(step: Step): Step {
    const bystanders = this.#bystanders
    const { write, change } = step
    const isChanged = change.action !== 'none' || this.#hasSent
    // A later wave starts on this verdict, and no configuration of the run gives one.
    const isOnlyProof = this.context.gatesOthers && this.options.configurations.length === 0
    if (this.isImplicit || !(isChanged || isOnlyProof)) return step
    return {
      ...step,
      write:
        write &&
        (async () => {
          if (change.action !== 'none') await bystanders.beforeWrite()
          return write()
        }),
      async check() {
        const poll = await step.check()
        if (poll.verdict.state !== 'ready') return poll
        const verdict = await (isChanged ? bystanders.afterWrite() : bystanders.withoutWrite())
        return { ...poll, verdict }
      },
    }
  }

  /** A write under an API version that cannot show the live `autoUpgradeMode` would change it. */
  async #planPresent(name: string, live: WireExtension | undefined): Promise<Step> {
    const { arm, cluster } = this.context
    const step = { ...this.#observe('present', name, live), ...this.#upsert(live) }
    const apiVersion = FIELD_SINCE.autoUpgradeMode
    if (!live || !step.write || this.#arm.apiVersion >= apiVersion) return step
    const whole = await ifOffered(arm.getExtension(cluster, name, apiVersion))
    if (!needsMode(whole) && !(whole?.plan && !live.plan)) return step
    this.#arm.apiVersion = apiVersion
    return { ...this.#observe('present', name, whole), ...this.#upsert(whole) }
  }

  /** Gives nothing if the role may not read extensions and the run only checks that Flux is there. */
  async #list(): Promise<WireExtension[] | undefined> {
    const { arm, cluster, log } = this.context
    if (this.context.willBeEmpty) return []
    const isShared = !this.#hasPlanned && !this.spec.apiVersion
    this.#hasPlanned = true
    try {
      return await (isShared
        ? this.context.firstExtensions()
        : arm.listExtensions(cluster, this.spec.apiVersion ?? API_VERSION))
    } catch (error) {
      if (!this.isImplicit || !(error instanceof Forbidden)) throw error
      log.warn({
        message: `Flux is taken to be installed, since the extensions cannot be read. ${error.message}`,
      })
      return undefined
    }
  }

  #observe(
    goal: Goal,
    name: string,
    planned: WireExtension | undefined,
  ): Pick<Step, 'outputs' | 'check'> {
    const { arm, cluster } = this.context
    let isFirst = true
    return {
      outputs: extensionOutputs(planned, this.#arm.apiVersion),
      check: async () => {
        const isKnown = isFirst && !this.#arm.hasWritten
        isFirst = false
        const live = isKnown ? planned : await arm.getExtension(cluster, name, this.#arm.apiVersion)
        const { errorInfo, statuses } = reportedBy(live)
        const cause = errorInfo?.message ?? statuses?.findLast((status) => status?.message)?.message
        const verdict = await (goal === 'absent'
          ? this.#arm.untilAbsent(live, cause)
          : this.#arm.untilPresent(live, cause))
        return {
          verdict: verdict ?? this.#finished(goal, live),
          outputs: extensionOutputs(live, this.#arm.apiVersion),
        }
      },
    }
  }

  /** `wait` writes nothing, so it has to check that the version it was given is the one that runs. */
  #finished(goal: Goal, live: WireExtension | undefined): Verdict {
    const running = live?.properties?.currentVersion ?? live?.properties?.version
    const { version } = this.spec
    if (goal !== 'as-is' || !version || version === running) return { state: 'ready' }
    return { state: 'failed', problem: { message: `It runs version ${running}, not ${version}.` } }
  }

  #upsert(live: WireExtension | undefined): Omit<Step, 'outputs' | 'check'> {
    const { context, spec, name } = this
    const { change, method, body, undo } = proposeExtension(context.cluster, spec, live)
    if (change.action === 'none' && !(change.secrets.length > 0 && context.safety.resendSecrets)) {
      return { change: NO_CHANGE }
    }
    if (!live && HELPED_BY_AZ.test(spec.extensionType ?? '')) {
      context.log.warn({
        object: this.#arm.object,
        message: `For ${spec.extensionType}, az adds settings or resources of its own. This action sends only what you give it.`,
        remedy: 'Compare with `az k8s-extension show` on a cluster where az installed it.',
      })
    }
    const undoInputs = undo
      ? { config: { extensions: { [name]: undo } } }
      : { command: 'delete', 'extension-name': name }
    return {
      change,
      notes:
        live && !sameText(live.name, name) ? [`It is installed under the name ${live.name}.`] : [],
      undoInputs: this.isImplicit || change.action === 'none' ? undefined : undoInputs,
      write: async () => {
        if (live && change.action === 'replace') {
          return this.#arm.deleteToReplace(live, context.safety.forceDelete)
        }
        this.#hasSent ||= !isBusy(live)
        return this.#arm.write(live, { method, body })
      },
    }
  }

  /** Without Flux, the configurations that stay can neither run nor be deleted cleanly. */
  async #stranded(live: WireExtension | undefined, going: readonly string[]): Promise<Loss[]> {
    if (!isFlux(live)) return []
    const all = await this.context.arm.listFlux(this.context.cluster, API_VERSION)
    const staying = all.map(({ name }) => name ?? '').filter((name) => !going.includes(name))
    const description = `Uninstalling Flux would strand the configurations ${staying.join(', ')}.`
    return staying.length > 0 ? [{ names: [this.name], description }] : []
  }
}

function isFlux(live: WireExtension | undefined): boolean {
  return sameText(live?.properties?.extensionType, FLUX_TYPE)
}

type Properties = NonNullable<WireExtension['properties']>

/** What the cluster says, without the settings that look like secrets. */
function reportedBy(live: WireExtension | undefined): Pick<Properties, 'errorInfo' | 'statuses'> {
  const { errorInfo, statuses, configurationSettings } = live?.properties ?? {}
  return withoutEchoes({ errorInfo, statuses }, Object.entries(configurationSettings ?? {}))
}

function extensionOutputs(live: WireExtension | undefined, azureApiVersion: string): Outputs {
  if (!live) return {}
  const { identity } = live
  const properties = live.properties && { ...live.properties, ...reportedBy(live) }
  const { aksAssignedIdentity } = properties ?? {}
  return {
    ...envelopeOf(live, azureApiVersion),
    currentVersion: properties?.currentVersion ?? properties?.version ?? null,
    ...shownFields(properties, ['releaseTrain', 'scope', 'provisioningState', 'errorInfo']),
    statuses: properties?.statuses ?? [],
    ...shownFields(properties, ['isSystemExtension', 'packageUri', 'customLocationSettings']),
    principalId: identity?.principalId ?? aksAssignedIdentity?.principalId ?? null,
    tenantId: identity?.tenantId ?? aksAssignedIdentity?.tenantId ?? null,
  }
}
