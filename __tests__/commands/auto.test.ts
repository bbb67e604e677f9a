import { describe, expect, it } from 'vitest'
import { describeEvent } from '../../sandbox/runner/event.js'
import {
  APP_PATH,
  createWorld,
  REPOSITORY,
  type RunEvent,
  SUBSCRIPTION_ID,
  type World,
} from '../support/world.js'
import { call } from '../workflows/evaluate.js'

const QUEUE = 'gh-readonly-queue/main/pr-1-abc'
const SHOP = { name: 'shop', path: APP_PATH, 'wait-for-reconciliation': 'false' }

const opened = (world: World) => world.project.open({ files: { a: '' } })

function merged(world: World) {
  const pullRequest = opened(world)
  pullRequest.merge()
  return pullRequest.event('closed')
}

function queued(world: World, name: string): RunEvent {
  const head = { head_ref: `refs/heads/${QUEUE}`, head_sha: world.push({ a: '' }, QUEUE) }
  const group = { merge_group: { ...head, base_ref: 'refs/heads/main' } }
  return { name, branch: QUEUE, payload: name === 'merge_group' ? group : {} }
}

function afterPush(world: World, branch: string): RunEvent {
  const earlier = { event: 'push', head_branch: branch, head_sha: world.push({ a: '' }, branch) }
  return { name: 'workflow_run', payload: { workflow_run: earlier } }
}

/** Calls deploy.yml, and runs the action with what that passes on. */
async function deploy(world: World, event: RunEvent, inputs: object = {}) {
  const { payload, variables } = describeEvent(world.sandbox, REPOSITORY, event)
  const github = {
    event_name: variables.GITHUB_EVENT_NAME,
    ref: variables.GITHUB_REF,
    sha: variables.GITHUB_SHA,
    token: world.github.token,
    event: payload,
  }
  const subscription = { 'subscription-id': SUBSCRIPTION_ID }
  const job = call('deploy', { ...SHOP, ...subscription, ...inputs }, { github })
  return { job, run: await world.run(job.inputs(), { event }) }
}

describe('deploy.yml with no command', () => {
  const EVENTS: [string, string, (world: World) => RunEvent][] = [
    ['a push', 'applied', () => ({})],
    ['a dispatch', 'applied', () => ({ name: 'workflow_dispatch' })],
    ['the build of a push', 'applied', (world) => afterPush(world, 'main')],
    ['a pull request', 'planned', (world) => ({ payload: opened(world).event('opened') })],
    ['a merged pull request', 'planned', (world) => ({ payload: merged(world) })],
    ['a merge queue', 'planned', (world) => queued(world, 'merge_group')],
    ["the push of a merge queue's branch", 'planned', (world) => queued(world, 'push')],
    ['the build of that push', 'planned', (world) => afterPush(world, QUEUE)],
    ['a schedule', 'drifted', () => ({ name: 'schedule' })],
  ]

  it.each(EVENTS)('on %s ends %s, as its job foretold', async (_, status, eventOf) => {
    const world = createWorld()
    const { job, run } = await deploy(world, eventOf(world), { 'approval-environment': 'gate' })
    const writes = status === 'applied'
    expect([run.outputs.status, run.result.warnings]).toEqual([status, []])
    expect(run.result.command).toBe(writes ? 'apply' : 'plan')
    expect(world.cluster.fluxNames()).toEqual(writes ? ['shop'] : [])
    expect(job.group().startsWith('azure-gitops write ')).toBe(writes)
    expect(job.runs('approval')).toBe(writes)
  })

  it.each([
    ['schedule', { 'fail-on-drift': 'false' }, 'planned'],
    ['schedule', { command: 'plan' }, 'drifted'],
    ['schedule', { command: 'apply' }, 'applied'],
    ['push', { command: 'plan' }, 'planned'],
    ['push', { 'fail-on-drift': 'true' }, 'applied'],
  ])('on %s with %j ends %s', async (name, inputs, status) => {
    const { run } = await deploy(createWorld(), { name }, inputs)
    expect(run.outputs.status).toBe(status)
  })

  it('reports bad input under the command that was chosen', async () => {
    const { run } = await deploy(createWorld(), { name: 'schedule' }, { prune: 'maybe' })
    expect([run.outputs.status, run.result.command]).toEqual(['failed', 'plan'])
  })

  it.each<[string, (world: World) => RunEvent]>([
    ['workflow_run', (world) => afterPush(world, 'main')],
    ['pull_request_target', (world) => ({ name: 'pull_request_target', payload: merged(world) })],
  ])('on %s checks the config file out at the commit that it pins', async (_, eventOf) => {
    const world = createWorld()
    const event = eventOf(world)
    const commit = world.repository.resolve('main')
    world.push({ later: '' })
    const { job } = await deploy(world, event, { command: 'apply' })
    const pinned = world.cluster.flux('shop')?.gitRepository?.repositoryRef?.commit
    expect([job.configCommit(), pinned]).toEqual([commit, commit])
  })
})
