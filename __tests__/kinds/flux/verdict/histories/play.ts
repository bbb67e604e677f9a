import { PASSING_FAULTS } from '../../../../../sandbox/faults.js'
import type { Reported, Truth } from '../../../../../sandbox/flux/types.js'
import {
  createWorld,
  type Inputs,
  REPOSITORY_URL,
  type RunResult,
  SUBSCRIPTION_ID,
} from '../../../../support/world.js'
import { CHART_REGISTRY, CHARTS, commitLine, NAME } from './commits.js'
import type { Disturbance, History, Wish } from './draw.js'

/** How long the cluster is watched after the step has ended. */
const AFTERMATH = 5 * 60_000
/** How long it is watched before. A rollback looks further back, and so may a quiet agent's last report. */
const PRELUDE = 10 * 60_000
const REGISTRY = 'oci://registry.example/shop'
const PASSWORD = 'read-only-token'

export interface Moment {
  at: number
  truth: Truth
  reported: Reported
}

interface Read {
  path: string
  at: number
  isUpdating: boolean
}

/** A step cannot use a configuration until it knows the cluster, and then reads it anew. */
function firstOf(reads: Read[]): Played['firstReads'] {
  const knownAt = reads.find(({ path }) => /Clusters\/[^/]+$/.test(path))?.at ?? Infinity
  return {
    configuration: reads.find(
      ({ path, at }) => at >= knownAt && path.endsWith(`/fluxConfigurations/${NAME}`),
    ),
    head: reads.find(({ path }) => path.includes('/commits/heads')),
  }
}

export interface Played {
  history: History
  /** The ids of the line's commits, or the digests of those that were pushed to a registry. */
  commits: string[]
  result: RunResult
  startedAt: number
  endedAt: number
  /** The cluster after each thing that happened in it. */
  moments: Moment[]
  mayBeCancelled: boolean
  /** When ARM took a write of the step's, whether or not its answer arrived. */
  wroteAt: number[]
  /** The first answer that reached the step about the configuration, and about the branch's head. */
  firstReads: { configuration?: { at: number }; head?: { at: number } }
  /** When the step last got an answer about the configuration. */
  readAt: number
  /** When it last saw an operation running. */
  updatingAt?: number
  /** The earlier run, as the step of a history that ends with it. */
  earlier?: Played
}

function kustomizationsOf({ keys, unchecked, seconds }: History, wish: Wish) {
  const entryOf = (key: string) => ({
    path: key === 'app' ? wish.path : `./${key}`,
    prune: true,
    wait: !unchecked.includes(key),
    syncIntervalInSeconds: seconds.recheck,
    timeoutInSeconds: seconds.timeout,
    retryIntervalInSeconds: seconds.retry ?? seconds.recheck,
    ...(key !== 'infra' && keys.includes('infra') && { dependsOn: ['infra'] }),
    ...(key === 'app' && { postBuild: { substitute: { TAG: wish.tag } } }),
  })
  return Object.fromEntries(keys.map((key) => [key, entryOf(key)]))
}

const tagOf = (commit: number) => `v1.${commit}.0`

function inputsOf(history: History, commits: string[], head: number): Inputs {
  const { ref, step, keys, past, seconds, alwaysWrites, disturbance } = history
  const { commit, path, tag } = step.wish
  const common = {
    name: NAME,
    'poll-interval': history.pollSeconds && `${history.pollSeconds}s`,
    'wait-for': history.waitsForApp ? 'app' : undefined,
    deadline: disturbance?.kind === 'agent dies' ? '15m' : undefined,
  }
  if (step.command === 'wait') {
    const digest = ref === 'oci tag' ? commits[commit] : undefined
    return { ...common, command: 'wait', revision: step.anyRevision ? 'any' : digest }
  }
  const pin = commit < head && { commit: commits[commit] }
  const source = {
    commit: pin,
    'pushed tag': pin,
    branch: { branch: 'main', 'sync-interval': seconds.fetch, ...pin },
    tag: { tag: tagOf(commit) },
    'oci tag': { 'source-kind': 'oci', url: REGISTRY, tag: tagOf(commit) },
  }[ref]
  const isFlat = keys.length === 1 && past.length > 0
  return {
    ...common,
    ...source,
    ...(isFlat
      ? { path, substitute: { TAG: tag } }
      : { kustomizations: kustomizationsOf(history, step.wish) }),
    ...(alwaysWrites && ref !== 'oci tag' && { 'https-user': 'git', 'https-key': PASSWORD }),
    rollback: history.rollsBack || undefined,
  }
}

/** What somebody else writes to deploy a wish. */
function propertiesOf(history: History, commits: string[], wish: Wish) {
  const { ref, seconds } = history
  const repositoryRef =
    ref === 'tag' || ref === 'oci tag'
      ? { tag: tagOf(wish.commit) }
      : { branch: 'main', ...(ref !== 'branch' && { commit: commits[wish.commit] }) }
  const source = { repositoryRef, syncIntervalInSeconds: seconds.fetch }
  return {
    namespace: NAME,
    ...(ref === 'oci tag'
      ? { sourceKind: 'OCIRepository', ociRepository: { url: REGISTRY, ...source } }
      : {
          gitRepository: { url: REPOSITORY_URL, httpsUser: 'git', ...source },
          configurationProtectedSettings: { httpsKey: btoa(PASSWORD) },
        }),
    kustomizations: kustomizationsOf(history, wish),
  }
}

/** Lets a history happen in a fresh sandbox, with the real command as its step. */
export async function play(history: History): Promise<Played> {
  const { seed, timing, switches, ref, past, earlierRun, step, disturbance } = history
  const world = createWorld({
    timing,
    switches,
    cluster: { seed, subscriptionId: SUBSCRIPTION_ID },
  })
  const { cluster, repository, sources, faults } = world
  const { agent } = cluster
  const registry = ref === 'oci tag' ? sources.oci(REGISTRY) : undefined
  const gitCommits = commitLine(repository)
  const commits = [...gitCommits]
  for (const [tag, files] of Object.entries(CHARTS)) {
    sources.oci(CHART_REGISTRY).push({ tag, files })
  }

  const moments: Moment[] = []
  const record = (at: number) =>
    moments.push({ at, truth: agent.truth(NAME, at), reported: agent.reported(NAME, at) })

  const wroteAt: number[] = []
  faults.inject(
    async (_request, proceed) => {
      const response = await proceed()
      if (response.ok) wroteAt.push(world.now())
      return response
    },
    { service: 'arm', method: ['PUT', 'PATCH'] },
  )
  if (history.faultRate) faults.inject(PASSING_FAULTS, { rate: history.faultRate, seed })
  // Injected last, so that it sees only the answers that the faults let through.
  const reads: Read[] = []
  faults.inject(
    async ({ path }, proceed) => {
      const response = await proceed()
      const text = path.endsWith(NAME) ? await response.clone().text() : ''
      const isUpdating = /"provisioningState":"(Creat|Updat)ing"/.test(text)
      if (response.ok) reads.push({ path, at: world.now(), isUpdating })
      return response
    },
    { method: 'GET' },
  )

  let head = -1
  function push(commit: number): void {
    const [id, tag] = [gitCommits[commit]!, tagOf(commit)]
    head = Math.max(head, commit)
    repository.setBranch('main', gitCommits[head]!)
    repository.tag(tag, id, { annotated: commit % 2 === 0 })
    if (registry) commits[commit] = registry.push({ tag, files: repository.files(id) })
  }

  let written: string | undefined
  function deploy(wish: Wish): void {
    push(wish.commit)
    const properties = propertiesOf(history, commits, wish)
    if (history.alwaysWrites || JSON.stringify(properties) !== written) {
      cluster.putFlux(NAME, properties)
    }
    written = JSON.stringify(properties)
  }

  function disturb(what: Disturbance): void {
    const from = world.now()
    const until = 'seconds' in what ? from + what.seconds * 1000 : Infinity
    record(from)
    if (what.kind === 'later commit') {
      push(what.commit)
      const gitRepository = { repositoryRef: { branch: 'main', commit: commits[what.commit] } }
      if (ref !== 'branch' && cluster.flux(NAME)) cluster.patchFlux(NAME, { gitRepository })
    } else if (what.kind === 'overwrite') deploy({ ...step.wish, ...what.change })
    else if (what.kind === 'git outage') (registry ?? repository).outage({ from, until })
    else if (what.kind !== 'agent dies') {
      agent.trouble({ kind: what.kind, name: 'app', from, until })
    }
    record(from)
  }

  /** Runs the step of a history, `lead` milliseconds from now. */
  async function run(history: History, lead: number, cancelAfterMs?: number): Promise<Played> {
    const { step, disturbance } = history
    const startedAt = world.now() + lead
    world.at(lead - step.secondsAgo * 1000, () =>
      step.command === 'wait' ? deploy(step.wish) : push(step.wish.commit),
    )
    if (disturbance) world.at(lead + disturbance.afterSeconds * 1000, () => disturb(disturbance))
    world.advance(lead)
    record(startedAt)
    const event = ref === 'pushed tag' ? { tag: tagOf(head) } : undefined
    const result = await world.run(inputsOf(history, commits, head), { event, cancelAfterMs })
    const endedAt = world.now()
    record(endedAt)
    const readAt = reads.findLast(({ path }) => path.endsWith(`/${NAME}`))?.at ?? startedAt
    const updatingAt = reads.findLast(({ isUpdating }) => isUpdating)?.at
    const firstReads = firstOf(reads.splice(0))
    const times = { startedAt, endedAt, wroteAt: wroteAt.splice(0), firstReads, readAt, updatingAt }
    return {
      history,
      commits,
      result,
      moments,
      mayBeCancelled: cancelAfterMs !== undefined,
      ...times,
    }
  }

  let lead = (past[0]?.secondsAgo ?? 60) * 1000
  for (const { wish, secondsAgo } of past) world.at(lead - secondsAgo * 1000, () => deploy(wish))
  // Said ahead, so that the agent acknowledges no write that it will not live to carry out.
  if (disturbance?.kind === 'agent dies') {
    agent.stop(world.now() + lead + disturbance.afterSeconds * 1000)
  }
  const looksFarBack = history.rollsBack || switches.routineStamps === 'withheld'
  const watchedFrom = looksFarBack ? 0 : world.now() + lead - PRELUDE
  agent.observe((at) => at >= watchedFrom && record(at))

  let earlier: Played | undefined
  if (earlierRun) {
    const { wish, cancelAfterSeconds, secondsAgo } = earlierRun
    const itsStep = { command: 'apply', wish, secondsAgo: 1, anyRevision: false } as const
    const itsHistory = { ...history, step: itsStep, earlierRun: undefined, disturbance: undefined }
    earlier = await run(itsHistory, lead, cancelAfterSeconds && cancelAfterSeconds * 1000)
    earlier.moments = [...moments]
    written = undefined
    lead = secondsAgo * 1000
  }
  const played = await run(history, lead)
  world.advance(AFTERMATH)
  record(world.now())
  return { ...played, earlier }
}
