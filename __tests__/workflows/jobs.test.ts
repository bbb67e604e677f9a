import { describe, expect, it } from 'vitest'
import { INPUT_NAMES } from '../../src/commands/inputs/table.js'
import { ACTION_YAML, call, workflowOf } from './evaluate.js'

const AKS =
  '/subscriptions/s/resourceGroups/g/providers/Microsoft.ContainerService/managedClusters/c'
const PARTS = { 'subscription-id': 's', 'resource-group': 'g', 'cluster-name': 'c' }
const SHOP = { 'cluster-id': AKS, name: 'shop' }

const pullRequest = (number: number, from = 'contoso/shop') => ({
  github: {
    event_name: 'pull_request',
    event: { pull_request: { number, head: { repo: { full_name: from } } } },
  },
})
const queueEntry = (sha: string) => ({
  github: { event_name: 'merge_group', ref: `refs/heads/gh-readonly-queue/main/${sha}`, sha },
})
const withDigest = (digest: string) => ({ needs: { target: { outputs: { digest } } } })

describe('the inputs', () => {
  it.each(['deploy', 'preview', 'rollout'])('of %s.yml follow action.yml', (id) => {
    const added = 'inputs:\n  # New\n  novelty:\n    description: New.\n'
    const { on, jobs } = workflowOf(id, ACTION_YAML.replace(/^inputs:\n/m, added))
    expect(on.workflow_call.inputs.novelty).toEqual({ description: 'New.', type: 'string' })
    const passed = jobs[id].steps.at(-1).with
    expect(passed.novelty).toBe('${{ inputs.novelty }}')
    expect(['novelty', ...INPUT_NAMES]).toEqual(expect.arrayContaining(Object.keys(passed)))
  })

  it.each(['deploy', 'rollout'])('of %s.yml reach the action unchanged', (id) => {
    const names = ['revision', 'suspend', 'oci-repository', 'extension-name', 'extension-settings']
    const given = Object.fromEntries(names.map((name) => [name, `the ${name}`]))
    expect(call(id, given).inputs()).toMatchObject(given)
  })

  it('that a caller leaves out stay unset', () => {
    const always = {
      'github-token': 'job-token',
      comment: 'true',
      only: '*',
      'subscription-id': '*',
    }
    expect(call('deploy').inputs()).toEqual({ ...always, command: 'auto', rollback: 'false' })
    expect(call('preview').inputs()).toEqual({ ...always, command: 'sweep' })
  })
})

describe('a secret', () => {
  const USES = { name: 'a', url: 'git@github.com:a/b', 'extension-name': 'b', 'client-id': 'c' }
  const passed = (inputs: object, secrets: object) => call('deploy', inputs, { secrets }).inputs()

  it.each([
    ['https-key', 'https-key', 'GITOPS_HTTPS_KEY'],
    ['ssh-private-key', 'ssh-private-key', 'GITOPS_SSH_PRIVATE_KEY'],
    ['protected-settings', 'protected-settings', 'GITOPS_PROTECTED_SETTINGS'],
    ['client-secret', 'client-secret', 'GITOPS_CLIENT_SECRET'],
    ['secrets', 'config-secrets', 'GITOPS_CONFIG_SECRETS'],
    ['github-token', 'github-token', 'GITOPS_GITHUB_TOKEN'],
  ])('reaches %s from %s, or else from %s', (input, name, stored) => {
    expect(passed(USES, { [stored]: 'stored' })[input]).toBe('stored')
    expect(passed(USES, { [stored]: 'stored', [name]: 'given' })[input]).toBe('given')
    const inherited = passed(USES, { [stored.replace('GITOPS_', '')]: 'for something else' })
    expect(Object.values(inherited)).not.toContain('for something else')
  })

  it.each([
    ['GITOPS_HTTPS_KEY', { 'config-file': 'gitops.yml' }],
    ['GITOPS_SSH_PRIVATE_KEY', SHOP],
    ['GITOPS_EXTENSION_PROTECTED_SETTINGS', SHOP],
  ])('stored as %s stays out of a call that has no use for it', (stored, inputs) => {
    expect(passed(inputs, { [stored]: 'stored' })).toEqual(passed(inputs, {}))
  })
})

describe('concurrency groups', () => {
  it.each(['deploy', 'rollout', 'operate'])(
    'keep a waiting job of %s.yml when another arrives',
    (id) => {
      expect(workflowOf(id).jobs[id].concurrency.queue).toBe('max')
    },
  )

  it('differ for each target, and for each reader of a target', () => {
    const inline = { 'cluster-id': AKS, config: 'text' }
    const file = { 'cluster-id': AKS, 'config-file': 'gitops.yml' }
    const inRing = (ring: string, id: string) =>
      call('rollout', { ring, name: 'shop' }, { matrix: { 'subscription-id': id } })
    const groups = [
      call('deploy', SHOP),
      call('deploy', { ...SHOP, name: 'till' }),
      call('deploy', { ...SHOP, 'cluster-id': `${AKS}2` }),
      call('deploy', { ...PARTS, name: 'shop', 'cluster-type': 'arc' }),
      call('deploy', { ...PARTS, name: 'shop', 'cluster-type': 'provisionedClusters' }),
      call('deploy', { 'cluster-id': AKS, 'extension-name': 'shop' }),
      call('deploy', { 'cluster-id': AKS, 'extension-name': 'dapr' }),
      call('deploy', inline, withDigest('1')),
      call('deploy', inline, withDigest('2')),
      call('deploy', file),
      call('deploy', { ...file, 'concurrency-name': 'tenant-a' }),
      call('deploy', { ...SHOP, command: 'plan' }),
      call('deploy', { ...SHOP, command: 'wait' }),
      call('deploy', SHOP, { github: { event_name: 'schedule' } }),
      call('deploy', SHOP, pullRequest(1)),
      call('deploy', SHOP, pullRequest(2)),
      call('deploy', SHOP, queueEntry('1a')),
      call('deploy', SHOP, queueEntry('2b')),
      call('preview', SHOP),
      call('preview', SHOP, pullRequest(1)),
      call('preview', SHOP, pullRequest(2)),
      call('preview', { ...SHOP, 'cluster-id': `${AKS}2` }, pullRequest(1)),
      ...[inRing('early', 's'), inRing('early', 't'), inRing('broad', 's')],
    ].map((it) => it.group())
    expect(groups).toEqual([...new Set(groups)])
  })

  it('are one for all writes to a target, however a caller names it', () => {
    const groups = [
      call('deploy', SHOP),
      call('deploy', { ...PARTS, name: 'shop' }),
      call('deploy', { ...PARTS, name: 'shop', 'cluster-type': 'aks' }),
      call('deploy', { ...SHOP, 'extension-name': 'dapr' }),
      call('deploy', { ...SHOP, command: 'delete' }),
      call('deploy', { ...SHOP, command: 'apply' }, pullRequest(1)),
    ].map((it) => it.group())
    expect([...new Set(groups)]).toEqual([`azure-gitops write ${AKS} shop`.toLowerCase()])
  })

  it('cost a job only for an inline config that has no other name', () => {
    const calls = [SHOP, { ...SHOP, config: 'text' }, { config: 'text' }]
    expect(calls.map((it) => call('deploy', it).runs('target'))).toEqual([false, false, true])
  })
})

describe.each([
  ['deploy', 'deploy'],
  ['rollout', 'list'],
])('in %s.yml', (id, firstJob) => {
  const production = { environment: 'production' }

  it('a plan runs in plan-environment, as no deployment', () => {
    const inputs = { ...production, 'plan-environment': 'a "plan"' }
    const plan = call(id, inputs, pullRequest(1))
    for (const job of [firstJob, id]) {
      expect(plan.environment(job)).toEqual({ name: 'a "plan"', deployment: false })
      expect(call(id, inputs).environment(job)).toBe('production')
    }
  })

  it('a plan with only `environment` runs in that, as no deployment', () => {
    const plan = call(id, production, pullRequest(1))
    expect(plan.environment()).toEqual({ name: 'production', deployment: false })
    expect(call(id, {}, pullRequest(1)).environment()).toBe('')
  })

  it("a fork's pull request starts no job", () => {
    const inputs = { command: 'apply', 'approval-environment': 'gate', config: 'text' }
    const fork = call(id, inputs, pullRequest(1, 'fork/shop'))
    expect(['approval', 'target', firstJob].filter((job) => fork.runs(job))).toEqual([])
  })
})

it.each([
  ['deploy', 'deploy'],
  ['preview', 'preview'],
  ['rollout', 'list'],
])('%s.yml waits for approval outside any group, and stops without it', (id, next) => {
  const { jobs, concurrency } = workflowOf(id)
  expect([concurrency, jobs.approval.concurrency]).toEqual([undefined, undefined])
  expect(jobs[next].needs).toContain('approval')
  const goesOn = (result: string) => call(id, {}, { needs: { approval: { result } } }).runs(next)
  expect(['success', 'skipped', 'failure', 'cancelled'].filter(goesOn)).toEqual([
    'success',
    'skipped',
  ])
})
