import type { Reported, Truth } from '../../../sandbox/flux/types.js'
import { createWorld, REPOSITORY_URL, SUBSCRIPTION_ID } from '../../support/world.js'
import type { Inputs, RunResult } from '../../support/world.js'
import { commitLine, NAME } from './commits.js'
import type { Disturbance, History, Wish } from './draw.js'

/** How long the cluster is watched after the step has ended. */
const AFTERMATH = 5 * 60_000
const PASSWORD = 'read-only-token'

export interface Moment {
  at: number
  truth: Truth
  reported: Reported
}

export interface Played {
  history: History
  /** The ids of the line's commits. */
  commits: string[]
  result: RunResult
  startedAt: number
  endedAt: number
  /** The cluster after each thing that happened in it. */
  moments: Moment[]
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

/** Lets a history happen in a fresh sandbox, with the real command as its step. */
export async function play(history: History): Promise<Played> {
  const { seed, timing, switches, isPinned, seconds, past, step, disturbance } = history
  const world = createWorld({
    timing,
    switches,
    cluster: { seed, subscriptionId: SUBSCRIPTION_ID },
  })
  const { cluster, repository } = world
  const { agent } = cluster
  const commits = commitLine(repository)
  const moments: Moment[] = []
  const record = (at: number) =>
    moments.push({ at, truth: agent.truth(NAME, at), reported: agent.reported(NAME, at) })

  let head = -1
  function push(commit: number): void {
    head = Math.max(head, commit)
    repository.setBranch('main', commits[head]!)
  }

  let written: string | undefined
  function deploy(wish: Wish): void {
    push(wish.commit)
    const repositoryRef = { branch: 'main', ...(isPinned && { commit: commits[wish.commit] }) }
    const properties = {
      namespace: NAME,
      gitRepository: {
        url: REPOSITORY_URL,
        repositoryRef,
        syncIntervalInSeconds: seconds.fetch,
        httpsUser: 'git',
      },
      configurationProtectedSettings: { httpsKey: btoa(PASSWORD) },
      kustomizations: kustomizationsOf(history, wish),
    }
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
      if (isPinned && cluster.flux(NAME)) cluster.patchFlux(NAME, { gitRepository })
    } else if (what.kind === 'overwrite') deploy({ ...step.wish, ...what.change })
    else if (what.kind === 'git outage') repository.outage({ from, until })
    else if (what.kind !== 'agent dies') {
      agent.trouble({ kind: what.kind, name: 'app', from, until })
    }
    record(from)
  }

  function inputs(): Inputs {
    if (step.command === 'wait') {
      return { command: 'wait', name: NAME, revision: step.anyRevision ? 'any' : undefined }
    }
    const { commit, path, tag } = step.wish
    const isFlat = history.keys.length === 1 && past.length > 0
    return {
      name: NAME,
      ...(isFlat
        ? { path, substitute: { TAG: tag } }
        : { kustomizations: kustomizationsOf(history, step.wish) }),
      ...(!isPinned && { branch: 'main', 'sync-interval': seconds.fetch }),
      ...(history.alwaysWrites && { 'https-user': 'git', 'https-key': PASSWORD }),
      ...(commit < head && { commit: commits[commit] }),
    }
  }

  const lead = (past[0]?.secondsAgo ?? 60) * 1000
  for (const { wish, secondsAgo } of past) world.at(lead - secondsAgo * 1000, () => deploy(wish))
  world.at(lead - step.secondsAgo * 1000, () =>
    step.command === 'wait' ? deploy(step.wish) : push(step.wish.commit),
  )
  if (disturbance) world.at(lead + disturbance.afterSeconds * 1000, () => disturb(disturbance))
  // Said ahead, so that the agent acknowledges no write that it will not live to carry out.
  const dies = disturbance?.kind === 'agent dies'
  if (dies) agent.stop(world.now() + lead + disturbance.afterSeconds * 1000)
  agent.observe(record)
  world.advance(lead)

  const startedAt = world.now()
  record(startedAt)
  const result = await world.run({
    ...inputs(),
    'wait-for': history.waitsForApp ? 'app' : undefined,
    deadline: dies ? '15m' : undefined,
  })
  const endedAt = world.now()
  record(endedAt)
  world.advance(AFTERMATH)
  record(world.now())
  return { history, commits, result, startedAt, endedAt, moments }
}
