import { PASSING_FAULTS } from '../../../../../sandbox/faults.js'
import type { Reported, Truth } from '../../../../../sandbox/flux/types.js'
import type { Inputs, RunResult } from '../../../../support/world.js'
import { NAME } from './commits.js'
import type { History, Wish } from './history.js'
import { runnerVariables, withPrograms } from './programs.js'
import { inputsOf, type Revisions, tagOf } from './settings.js'
import { Stage } from './stage.js'

/** How long the cluster is watched after the step has ended. */
const AFTERMATH = 5 * 60_000
/** How long it is watched before, unless a rollback needs all of its past. */
const PRELUDE = 10 * 60_000
/** Longer than any deployment takes to succeed or fail. */
const SETTLING = 30 * 60_000

export interface Moment {
  at: number
  truth: Truth
  reported: Reported
}

/** What ARM or GitHub answered, and when. */
export interface Heard {
  at: number
  method: string
  path: string
  status: number
  body: string
}

export interface Played {
  history: History
  revisions: Revisions
  result: RunResult
  startedAt: number
  endedAt: number
  /** The cluster after each thing that happened in it. */
  moments: Moment[]
  mayBeCancelled: boolean
  /** The guard on data stopped the step, so it was run again with `allow-destroy`, as its user would. */
  askedToDestroy: boolean
  /** When ARM took a write of the step's, whether or not its answer arrived. */
  wroteAt: number[]
  /** Every answer that reached the step. */
  heard: Heard[]
  /** From when on nothing passed between ARM and the cluster. */
  agentDiesAt: number
  /** What becomes of the step's wish if somebody deploys it anyway, on a cluster with no trouble. */
  anyway(): Moment
  /** The earlier run, as the step of a history that ends with it. */
  earlier?: Played
}

/** How a twin's cluster differs from its history's. */
export interface Variation {
  stage?: Stage
  agentDiesAt?: number
}

function settle(history: History, wishes: Wish[]): Moment {
  const stage = new Stage({ ...history, timing: {}, switches: {} })
  const { cluster, advance, now } = stage.world
  for (const wish of wishes) {
    stage.deploy(wish)
    advance(SETTLING)
  }
  const at = now()
  return { at, truth: cluster.agent.truth(NAME, at), reported: cluster.agent.reported(NAME, at) }
}

/** Lets a history happen in a fresh sandbox, with the real command as its step. */
export async function play(history: History, variation: Variation = {}): Promise<Played> {
  const { seed, ref, past, earlierRun, disturbance } = history
  const { stage = new Stage(history) } = variation
  const { world, revisions } = stage
  const { agent } = world.cluster

  const moments: Moment[] = []
  const record = (at: number) =>
    moments.push({ at, truth: agent.truth(NAME, at), reported: agent.reported(NAME, at) })

  const wroteAt: number[] = []
  world.faults.inject(
    async (_request, proceed) => {
      const response = await proceed()
      if (response.ok) wroteAt.push(world.now())
      return response
    },
    { service: 'arm', method: ['PUT', 'PATCH'] },
  )
  if (history.faultRate) world.faults.inject(PASSING_FAULTS, { rate: history.faultRate, seed })
  // Injected last, so that it sees only the answers that the faults let through.
  const heard: Heard[] = []
  world.faults.inject(
    async ({ method, path }, proceed) => {
      const response = await proceed()
      const { status, headers } = response
      const body = await response.text()
      heard.push({ at: world.now(), method, path, status, body })
      return new Response(body || null, { status, headers })
    },
    { where: ({ service, path }) => service === 'arm' || path.includes('/repos/') },
  )

  let lead = (past[0]?.secondsAgo ?? 60) * 1000
  for (const { wish, secondsAgo } of past) {
    world.at(lead - secondsAgo * 1000, () => stage.deploy(wish))
  }
  // Said ahead, so that the agent acknowledges no write that it will not live to carry out.
  const agentDiesAt =
    disturbance?.kind === 'agent dies'
      ? world.now() + lead + disturbance.afterSeconds * 1000
      : (variation.agentDiesAt ?? Infinity)
  agent.stop(agentDiesAt)
  const watchedFrom = history.rollsBack ? 0 : world.now() + lead - PRELUDE
  agent.observe((at) => at >= watchedFrom && record(at))
  const deployed = past.map(({ wish }) => wish)

  /** Runs the step of a history, `lead` milliseconds from now. */
  async function run(history: History, cancelAfterMs?: number): Promise<Played> {
    const { step, disturbance } = history
    const startedAt = world.now() + lead
    world.at(lead - step.secondsAgo * 1000, () =>
      step.command === 'wait' ? stage.deploy(step.wish) : stage.push(step.wish.commit),
    )
    if (disturbance) {
      world.at(lead + disturbance.afterSeconds * 1000, () => {
        record(world.now())
        stage.disturb(disturbance)
        record(world.now())
      })
    }
    world.advance(lead)
    record(startedAt)
    const event =
      ref === 'pushed tag' ? { tag: tagOf(stage.head!) } : { payload: { before: stage.before } }
    const inputs = inputsOf(history, revisions, stage.head!)
    const options = { event, cancelAfterMs, env: runnerVariables() }
    const runWith = (more?: Inputs) =>
      withPrograms(world.repository, () => world.run({ ...inputs, ...more }, options))
    const first = await runWith()
    const askedToDestroy = wroteAt.length === 0 && first.error.includes('WouldDestroy')
    const result = askedToDestroy ? await runWith({ 'allow-destroy': true }) : first
    record(world.now())
    const wishes = [...deployed, step.wish]
    if (wroteAt.length > 0 || ref === 'branch') deployed.push(step.wish)
    return {
      ...{ history, revisions, result, startedAt, moments, agentDiesAt, askedToDestroy },
      endedAt: world.now(),
      mayBeCancelled: cancelAfterMs !== undefined,
      wroteAt: wroteAt.splice(0),
      heard: heard.splice(0),
      anyway: () => settle(history, wishes),
    }
  }

  let earlier: Played | undefined
  if (earlierRun) {
    const { wish, cancelAfterSeconds, secondsAgo } = earlierRun
    const step = { command: 'apply', wish, secondsAgo: 1, anyRevision: false } as const
    const itsHistory = { ...history, step, earlierRun: undefined, disturbance: undefined }
    earlier = await run(itsHistory, cancelAfterSeconds && cancelAfterSeconds * 1000)
    earlier.moments = [...moments]
    stage.written = undefined
    lead = secondsAgo * 1000
  }
  const played = await run(history)
  world.advance(AFTERMATH)
  record(world.now())
  return { ...played, earlier }
}
