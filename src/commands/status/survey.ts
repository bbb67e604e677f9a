import type { SelectedCluster } from '../../core/cluster.js'
import type { ConfigurationState, ExtensionState, HealthState } from '../../core/overview.js'
import { Cancelled, Failure, type Problem, problemOf } from '../../core/problem.js'
import { diagnose } from '../../diagnosis/diagnosis.js'
import { withDetails } from '../../engine/fleet/selection.js'
import type { Intent } from '../../engine/intent.js'
import { Offline, preflight } from '../../engine/preflight.js'
import { hasFailed, isBusy } from '../../kinds/arm-resource.js'
import { EXTENSION } from '../../kinds/extension/resource.js'
import { sameText } from '../../kinds/fields.js'
import { fluxLabel } from '../../kinds/flux/model/configuration.js'
import { configurationState, missingConfiguration } from '../../kinds/flux/verdict/health.js'
import { type Found, snapshotOf } from '../../kinds/flux/model/live.js'
import { API_VERSION, type Context, labelOf } from '../../kinds/resource.js'
import type { WireExtension } from '../../services/azure/wire.js'
import type { Measure } from './behind.js'
import { recordedState } from './recorded.js'

/** What was found on one cluster. */
export interface Survey {
  readonly cluster: SelectedCluster
  /** What is true of the cluster itself, unless all is well. */
  readonly states: readonly HealthState[]
  readonly configurations: readonly ConfigurationState[]
  readonly extensions: readonly ExtensionState[]
}

export interface Surveying extends Pick<
  Context,
  'arm' | 'deadline' | 'log' | 'history' | 'releases' | 'safety'
> {
  readonly cluster: SelectedCluster
  readonly behind: Measure
}

/** Reads one cluster. What cannot be read becomes a state, and hides nothing else. */
export async function survey(context: Surveying, contents: Intent['contents']): Promise<Survey> {
  const { arm, cluster } = context
  const states: HealthState[] = []
  const note = (error: unknown): never[] => {
    states.push(stateOfError(error))
    return []
  }
  const nothing = { cluster, states, configurations: [], extensions: [] }
  let named: { configurations: string[]; extensions: string[] }
  try {
    // Azure goes on showing the last statuses of a cluster that is gone from the network.
    const read = arm.getCluster(cluster)
    await preflight(context, read, 'as-is')
    const filled = contents.fill({
      cluster: withDetails(cluster, await read.catch(() => undefined)),
    })
    named = {
      configurations: namesOf(filled.fluxConfigurations),
      extensions: namesOf(filled.extensions),
    }
  } catch (error) {
    note(error)
    return nothing
  }

  const isNarrowed = named.configurations.length + named.extensions.length > 0
  const [configurations, extensions] = await Promise.all([
    configurationsOn(context, isNarrowed ? named.configurations : undefined).catch(note),
    extensionsOn(context, isNarrowed ? named.extensions : undefined).catch(note),
  ])
  if (states.length + configurations.length + extensions.length === 0) {
    states.push({ health: 'empty', problem: { message: 'No configuration and no extension.' } })
  }
  return { cluster, states, configurations, extensions }
}

function namesOf(specs: readonly { readonly name: string }[]): string[] {
  return specs.map(({ name }) => name).filter(Boolean)
}

function stateOfError(error: unknown): HealthState & { problem: Problem } {
  if (error instanceof Cancelled) throw error
  const isMissing = error instanceof Failure && error.problem.reason === 'ClusterNotFound'
  const health = error instanceof Offline ? 'offline' : isMissing ? 'missing' : 'unreadable'
  return { health, problem: diagnose(problemOf(error)) }
}

/** A list leaves out the conditions, so each configuration is read by itself. */
async function configurationsOn(
  context: Surveying,
  named: readonly string[] | undefined,
): Promise<ConfigurationState[]> {
  const { arm, cluster, deadline } = context
  const names = named ?? (await arm.listFlux(cluster, API_VERSION)).map(({ name }) => name ?? '')
  async function stateOf(name: string): Promise<ConfigurationState> {
    async function read(): Promise<Found | undefined> {
      const live = await arm.getFlux(cluster, name, API_VERSION)
      const now = deadline.clock.now()
      return live && { live, snapshot: snapshotOf(name, live, now, now) }
    }
    try {
      const found = await read()
      if (!found) return missingConfiguration(name)
      const state = await configurationState(context, found, read)
      if (state.health === 'missing') return state
      const [behind, recorded] = await Promise.all([
        context.behind(state),
        recordedState(context, found.snapshot),
      ])
      return { ...state, behind, ...recorded }
    } catch (error) {
      const { health, problem } = stateOfError(error)
      return { name, health, problem: { ...problem, object: fluxLabel(name) } }
    }
  }
  const states = await Promise.all(names.map(stateOf))
  // One that was listed and then deleted is simply gone.
  return named ? states : states.filter(({ health }) => health !== 'missing')
}

async function extensionsOn(
  { arm, cluster }: Surveying,
  named: readonly string[] | undefined,
): Promise<ExtensionState[]> {
  if (named?.length === 0) return []
  const all = await arm.listExtensions(cluster, API_VERSION)
  const names = named ?? all.map(({ name }) => name ?? '')
  return names.map((name) =>
    extensionState(
      name,
      all.find((each) => sameText(each.name, name)),
    ),
  )
}

function extensionState(name: string, live: WireExtension | undefined): ExtensionState {
  const object = labelOf({ kind: EXTENSION, name })
  if (!live) return { name, health: 'missing', problem: { object, message: 'It does not exist.' } }
  const { extensionType, currentVersion, version, provisioningState, errorInfo, statuses } =
    live.properties ?? {}
  const type = extensionType?.toLowerCase()
  const problem = { object, message: `Azure reports it as ${provisioningState}.` }
  // `version` is only what was asked for, until the operation has succeeded.
  const asked = isBusy(live) || hasFailed(live) ? undefined : version
  const known = { name, type, version: currentVersion ?? asked ?? undefined }
  if (isBusy(live)) return { ...known, health: 'progressing', problem }
  if (!hasFailed(live)) return { ...known, health: 'healthy' }
  const cause = errorInfo?.message ?? statuses?.findLast((status) => status?.message)?.message
  const failure = { object, message: cause || problem.message, origin: { speaker: 'arm' } } as const
  return { ...known, health: 'failed', problem: diagnose(failure, { resourceKind: EXTENSION.key }) }
}
