import pLimit from 'p-limit'
import { Deadline } from '../core/deadline.js'
import { isSameRepository } from '../core/git-url.js'
import type { ConfigurationState } from '../core/overview.js'
import { Failure, headline } from '../core/problem.js'
import type { Given, Release } from '../core/release.js'
import { input } from '../core/wording.js'
import { selectClusters } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { compact } from '../kinds/fields.js'
import type { FluxSpec } from '../kinds/flux/model/configuration.js'
import { givenVariableNames, variableName } from '../kinds/flux/model/release.js'
import { releaseText, shortRevision } from '../report/releases.js'
import { type Survey, survey } from './status/survey.js'

/** The Intent that deploys what another environment runs. `services` are signed in to that one. */
export async function promoted(
  { from: source, withRelease }: Required<Pick<Intent, 'from' | 'withRelease'>>,
  services: Services,
): Promise<{ intent: Intent; notes: string[] }> {
  const { environment = '', configurationNames } = source
  const surveys = await surveysOf(source, services)
  const releases = new Map(
    configurationNames.map((name) => [name, releaseOn(surveys, name, environment, services)]),
  )
  const given = [...releases.values()].flatMap((release) => release.given ?? [])
  const { intent, warnings } = withRelease({
    variables: agreed(
      given.map(({ variables }) => variables),
      environment,
    ),
    substitute: agreed(
      given.map(({ substitute }) => substitute),
      environment,
    ),
  })
  for (const warning of warnings) services.log.warn(warning)
  const notes = [...releases].map(
    ([name, release]) => `Promoting ${name} from ${environment}: ${releaseText(release)}.`,
  )
  for (const note of notes) services.log.info(note)
  const fill: Intent['contents']['fill'] = (values) => {
    const contents = intent.contents.fill(values)
    const specs = contents.fluxConfigurations.map((spec) => pinned(spec, releases.get(spec.name)))
    return { ...contents, fluxConfigurations: specs }
  }
  return { intent: { ...intent, contents: { ...intent.contents, fill } }, notes }
}

async function surveysOf(source: Intent, services: Services): Promise<Survey[]> {
  const { azure, clock, history, log } = services
  const releases = services.releasesOf(source)
  // A run of Flux that is under way is then waited for.
  const safety = { ...source.safety, failOnUnhealthy: true }
  const behind = async (): Promise<{ unknown: string }> => ({ unknown: 'Nobody asked.' })
  const clusters = await selectClusters(source, services)
  return pLimit(source.fleet.maxParallel).map(clusters, (cluster) => {
    const deadline = new Deadline(clock, source.waiting.deadlineMs)
    const arm = azure.within(deadline, log)
    return survey(
      { arm, deadline, log, history, releases, safety, cluster, behind },
      source.contents,
    )
  })
}

/** The one release that every cluster runs healthily. */
function releaseOn(
  surveys: readonly Survey[],
  name: string,
  environment: string,
  { run }: Services,
): Release {
  const refuse = (message: string, remedy?: string): never => {
    throw new Failure({ reason: 'NotPromoted', message, remedy })
  }
  const states = surveys.map(({ cluster, states: [ofCluster], configurations }) => {
    const state = configurations.find((each) => each.name === name)
    if (state?.health === 'healthy') return state
    const { health = 'missing', problem } = state ?? ofCluster ?? {}
    const cause = problem ? ` ${headline(problem)}` : ''
    return refuse(`${name} is not healthy in ${environment}: ${health} on ${cluster.name}.${cause}`)
  })
  const [{ release, revision } = {} as ConfigurationState] = states
  const revisions = [...new Set(states.map((state) => shortRevision(state.revision ?? 'unknown')))]
  if (states.some((state) => state.revision !== revision || state.release?.at !== release?.at)) {
    const what = revisions.length > 1 ? revisions.join(' and ') : 'with different variables'
    refuse(
      `The clusters of ${environment} differ: ${name} runs ${what}.`,
      'Finish its rollout first.',
    )
  }
  if (!release?.given || release.commit !== revision) {
    return refuse(
      `What ${name} runs in ${environment} is not on record, so its variables are not known.`,
      `Deploy ${environment} with \`deployments: write\`, and give this step that permission too.`,
    )
  }
  // An approver saw this run's plan, which cannot have shown a release from a run that began later.
  if (runId(release.runUrl) > runId(run?.runUrl)) {
    refuse(
      `${environment} has moved on since this run began, to ${releaseText(release)}.`,
      'Start a new run.',
    )
  }
  return release
}

function runId(url = ''): number {
  return Number(/\/runs\/(\d+)$/.exec(url)?.[1])
}

function agreed<T extends Given[keyof Given]>(maps: readonly T[], environment: string): T {
  const all: T = Object.assign({}, ...maps)
  const [name] = maps.flatMap(Object.entries).find(([key, value]) => all[key] !== value) ?? []
  if (name === undefined) return all
  throw new Failure({
    reason: 'NotPromoted',
    message: `The configurations of ${environment} were released with different values of ${name}.`,
    remedy: `Promote them one at a time, with ${input('only')}.`,
  })
}

function pinned(spec: FluxSpec, release: Release | undefined): FluxSpec {
  const { url, repositoryRef } = spec.source
  if (!release || (url && !isSameRepository(url, release.url))) {
    throw new Failure({
      reason: 'NotPromoted',
      message: `The other environment does not run ${spec.name} from the same source.`,
    })
  }
  requireWithheld(spec, release)
  const { commit } = release
  const ref = commit.includes(':') ? { digest: commit } : { branch: repositoryRef?.branch, commit }
  return { ...spec, source: { ...spec.source, repositoryRef: compact(ref) } }
}

/** A variable that looks secret is not on record, and the target's live value may be another release's. */
function requireWithheld(spec: FluxSpec, { withheld }: Release): void {
  const given = new Set([...givenVariableNames(spec), ...Object.keys(spec.substituteSecrets ?? {})])
  const missing = [...new Set(withheld.map(variableName))].filter((name) => !given.has(name))
  if (missing.length === 0) return
  throw new Failure({
    reason: 'NotPromoted',
    message: `The release of ${spec.name} was given ${missing.join(', ')}, which may be secret and so is not on record.`,
    remedy: `Give this environment's value in ${input('substitute')} or ${input('substitute-secrets')}.`,
  })
}
