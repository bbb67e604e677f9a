import { describe, expect, onTestFinished, test } from 'vitest'
import { PASSING_FAULTS } from '../../sandbox/faults.js'
import { systemClock } from '../../src/core/clock.js'
import { Secret } from '../../src/core/secret.js'
import { GitHub } from '../../src/services/github/github.js'
import { createHistory } from '../../src/services/github/history.js'
import { Transport } from '../../src/services/http/transport.js'
import { httpClientOf } from '../support/transport.js'
import { APP_PATH, createWorld, REPOSITORY } from '../support/world.js'
import { createPreviews, overlay, PATH } from './support.js'

describe('the comment', () => {
  test('is found on a later page, and a pasted marker is left alone', async () => {
    const w = createPreviews()
    const earlier = await w.deployed()
    const pr = w.project.open()
    const pasted = pr.comment('visitor', earlier.comments[0].body)
    for (let n = 0; n < 205; n++) pr.comment('visitor', `Remark ${n}`)
    await w.on(pr, 'opened')
    pr.push()
    await w.on(pr, 'synchronize')
    expect(pr.comments).toHaveLength(207)
    expect(pasted.versions).toHaveLength(1)
    expect(pr.comments.at(-1)!.body).toContain(pr.head)
  })

  test.each([
    { login: 'github-actions[bot]', type: 'Bot' },
    { login: 'release-manager', type: 'User' },
    { login: 'deployer[bot]', type: 'Bot' },
  ] as const)('of $login is found again, and no app captures it with a copy', async (owner) => {
    const w = createPreviews()
    w.github.tokenOwner = owner
    const { body } = (await w.deployed()).comments[0]
    const pr = w.project.open()
    pr.comment('mirror[bot]', body)
    await w.on(pr, 'opened')
    for (const app of ['mirror[bot]', 'github-actions[bot]']) pr.comment(app, pr.comments[1].body)
    pr.push()
    await w.on(pr, 'synchronize')
    expect(pr.comments.map(({ body }) => body.includes(pr.head))).toEqual([
      false,
      true,
      false,
      false,
    ])
    expect(pr.comments[1]).toMatchObject({ user: owner, body: expect.stringContaining('ready') })
  })

  test('holds no secret, pings nobody and fits, whatever the cluster says', async () => {
    const secret = 'hunter2-hunter2'
    const applyError = `denied for @octocat with ${secret} ${'very long '.repeat(20_000)}`
    const w = createPreviews({ files: overlay({ applyFailures: 'always', applyError }) })
    const pr = w.project.open()
    const run = await w.on(pr, 'opened', {
      'protected-settings': `token=${secret}`,
      'preview-url': `https://example.com/?key=${secret}`,
    })
    expect(run).toMatchObject({ status: 'failed', warnings: [] })
    const sent = run.requests.filter(({ service }) => service === 'github').map(({ body }) => body)
    expect(JSON.stringify(sent)).not.toContain(secret)
    const { body } = pr.comments[0]
    expect(body).toContain('denied for')
    expect(body.replace(/(`+)[^]*?\1/g, '')).not.toContain('@octocat')
  })

  test('a token that cannot comment or deploy gives two warnings and a green step', async () => {
    const w = createPreviews()
    Object.assign(w.github.permissions, { 'pull-requests': 'read', deployments: 'none' })
    const run = await w.on(w.project.open(), 'opened')
    expect(run).toMatchObject({ status: 'ready', exitCode: 0 })
    expect(run.warnings.sort()).toEqual([
      expect.stringContaining('deployments: write'),
      expect.stringContaining('pull-requests: write'),
    ])
  })

  test('of a deployment replaces the word of a removal that came in between', async () => {
    const w = createPreviews()
    const pr = w.project.open()
    w.at(10_000, () => {
      const [comment] = pr.comments
      comment.body = `${comment.body.split('\n')[0]}\nPreview removed`
    })
    await w.on(pr, 'opened')
    expect(pr.comments[0].body).toContain('Preview ready')
  })

  test('comment: false posts nothing', async () => {
    const w = createPreviews()
    expect((await w.deployed({ comment: false })).comments).toEqual([])
  })

  test('plan and apply share one comment per target, and post only when asked', async () => {
    const w = createWorld()
    const pr = w.project.open()
    const event = { payload: pr.event('opened') }
    const plan = { command: 'plan', name: 'shop', path: APP_PATH }
    await w.run(plan, { event })
    expect(pr.comments).toEqual([])
    await w.run({ ...plan, comment: true }, { event })
    await w.run({ ...plan, comment: true, name: 'blog' }, { event })
    const apply = { ...plan, command: 'apply', comment: true, scope: 'cluster' }
    await w.run({ ...apply, 'cluster-id': w.cluster.id.toUpperCase(), 'pull-request': 1 })
    expect(pr.comments.map(({ versions }) => versions)).toEqual([
      [expect.stringContaining('to create'), expect.stringContaining('Ready')],
      [expect.stringContaining('blog')],
    ])
    expect(await w.run(apply)).toMatchObject({ status: 'ready', warnings: [] })
  })
})

describe('the Deployment', () => {
  test('is never left in progress, at whichever request the run is cancelled', async () => {
    const whole = createPreviews()
    const { requests } = await whole.on(whole.project.open(), 'opened')
    let announced = 0
    for (let cancelAtRequest = 1; cancelAtRequest <= requests.length; cancelAtRequest++) {
      const w = createPreviews({ latencyMs: 100 })
      const pr = w.project.open()
      await w.on(pr, 'opened', {}, { cancelAtRequest })
      announced += w.states().length
      for (const state of w.states()) expect(state).toMatch(/failure|success/)
      for (const { body } of pr.comments) expect(body).toMatch(/cancelled|ready/)
    }
    expect(announced).toBeGreaterThan(requests.length / 2)
  })

  test('stays retired when its run ends after a later one for the same head', async () => {
    const w = createPreviews()
    const pr = w.project.open()
    w.at(10_000, () => w.on(pr, 'labeled'))
    expect((await w.on(pr, 'opened', { 'poll-interval': '5m' })).status).toBe('ready')
    expect(w.states()).toEqual(['inactive', 'success'])
  })

  test("of a lost runner is closed by the next run, and other people's are left alone", async () => {
    const w = createPreviews()
    const pr = w.project.open()
    const statuses = [{ id: 2, state: 'success' }]
    w.project.deployments.push({ id: 1, environment: 'shop-pr-1', payload: {}, statuses })
    await w.on(pr, 'opened', {}, { killAtRequest: 14 })
    expect(w.states()).toEqual(['success', 'in_progress'])
    await w.on(pr, 'opened')
    expect(w.states()).toEqual(['success', 'failure', 'success'])
  })
})

describe('the client', () => {
  test.each(PASSING_FAULTS)(
    'outlasts %s on each kind of request, and posts nothing twice',
    async (fault) => {
      const w = createPreviews()
      const rules = [
        'GET /pulls/1',
        'POST /comments',
        'PATCH /comments/\\d+',
        'POST /deployments',
        'POST /statuses',
      ].map((route) => {
        const [method, ending] = route.split(' ')
        return w.faults.inject(fault, {
          service: 'github',
          method,
          path: RegExp(`${ending}$`),
          times: 1,
        })
      })
      const pr = await w.deployed()
      expect(rules.map(({ hits }) => hits)).toEqual([1, 1, 1, 1, 1])
      expect(pr.comments.map(({ body }) => body)).toEqual([expect.stringContaining('ready')])
      expect(w.states()).toEqual(['success'])
    },
  )

  test('waits as long as a rate limit asks, but not for the next hour', async () => {
    const w = createPreviews()
    const pr = w.project.open({ fork: true })
    const limited = {
      status: 403,
      body: { message: 'Slow down' },
      headers: { 'retry-after': '30' },
    }
    w.faults.inject(limited, { service: 'github', times: 1 })
    expect(await w.dispatch({ 'pull-request': pr.number })).toMatchObject({
      status: 'skipped',
      elapsedMs: 30_000,
    })
    w.github.rateLimit = 0
    const run = await w.dispatch({ 'pull-request': pr.number })
    expect(run).toMatchObject({ status: 'failed', elapsedMs: 0 })
    expect(run.error).toContain('rate limit')
    expect(run.error).not.toContain('permissions')
  })

  test('does not follow a Link header to another host', async () => {
    const w = createPreviews()
    const link = `<${w.sandbox.origins.elsewhere}/comments?page=2>; rel="next"`
    w.faults.inject(
      { status: 200, body: [{ id: 1, body: 'Hello', user: null }], headers: { link } },
      { method: 'GET', path: '/comments', times: 1 },
    )
    await w.deployed()
    expect(w.requests.filter(({ service }) => service === 'elsewhere')).toEqual([])
    expect(w.requests.filter(({ query }) => query.page === '2')).toHaveLength(1)
  })
})

test('the bundle deploys and removes a preview over HTTPS', async () => {
  const w = createPreviews()
  onTestFinished(w.dispose)
  const pr = w.project.open()
  const inputs = { command: 'preview', name: 'shop', path: PATH, 'poll-interval': '60s' }
  const run = (action) => w.runBundle(inputs, { event: { payload: pr.event(action) } })
  expect(await run('opened')).toMatchObject({ status: 'ready', warnings: [] })
  pr.close()
  expect(await run('closed')).toMatchObject({ status: 'deleted', warnings: [] })
  expect(pr.comments.map(({ versions }) => versions.length)).toEqual([3])
  expect(w.states()).toEqual(['inactive'])
})

describe('history', () => {
  function createEnterprise() {
    const w = createWorld()
    const run = {
      serverUrl: 'https://git.example.com',
      apiUrl: 'https://git.example.com/api/v3',
      repository: REPOSITORY,
    }
    const httpClient = httpClientOf((request) => {
      const { url } = request
      expect(url).toMatch(/^https:\/\/git\.example\.com\/api\/v3\/repos\//)
      const { method, headers } = request
      const inSandbox = url.replace(run.apiUrl, w.sandbox.origins.github)
      return w.sandbox.fetch(new Request(inSandbox, { method, headers }))
    })
    const log = { info() {}, debug() {}, warn() {} }
    const transport = new Transport({ clock: systemClock(), log, httpClient })
    const github = new GitHub({ run, token: new Secret(w.github.token), transport, log })
    return { w, history: createHistory(github, run) }
  }

  test.each([
    ['https://git.example.com/contoso/shop', REPOSITORY],
    ['https://GIT.example.com:443/Contoso/Shop.git/', REPOSITORY],
    ['ssh://git@git.example.com:22/contoso/shop.git', REPOSITORY],
    ['git@git.example.com:contoso/my.site.git', 'contoso/my.site'],
    ['git@git.example.com:123/shop', '123/shop'],
    ['https://github.com/contoso/shop', undefined],
    ['https://git.example.com.example.org/contoso/shop', undefined],
    ['https://git.example.com@example.org/contoso/shop', undefined],
    ['https://git.example.com/contoso/..', undefined],
    ['https://git.example.com/contoso/shop/tree/main', undefined],
  ])('%s is the repository %s', (url, repository) => {
    expect(createEnterprise().history.repositoryAt(url)).toBe(repository)
  })

  test('resolves branches, annotated tags and short commits, whatever is in their names', async () => {
    const { w, history } = createEnterprise()
    const commit = w.push({}, 'fix/50%#1+{a}')
    w.repository.tag('v1', commit, { annotated: true })
    const refs = ['refs/heads/fix/50%#1+{a}', 'refs/tags/v1', commit.slice(0, 7), 'refs/heads/v1']
    const resolved = await w.meanwhile(() =>
      Promise.all(refs.map((ref) => history.resolve(REPOSITORY, ref))),
    )
    expect(resolved).toEqual([commit, commit, commit, undefined])
  })

  test('a fleet asks each question once, and a branch is looked at again after half a minute', async () => {
    const { w, history } = createEnterprise()
    const next = w.push({}, 'next')
    const ask = (head, commit) =>
      w.meanwhile(async () => {
        const answers = Array.from({ length: 1000 }, () =>
          history.contains(REPOSITORY, head, commit),
        )
        return [...new Set(await Promise.all(answers))]
      })
    expect(await ask('refs/heads/main', next)).toEqual([false])
    expect(w.requests).toHaveLength(2)
    w.repository.setBranch('main', next)
    w.advance(30_000)
    expect(await ask('refs/heads/main', next)).toEqual([true])
    expect(await ask(w.firstCommit, next)).toEqual([false])
    expect(w.requests).toHaveLength(3)
    expect(await ask(next, w.firstCommit)).toEqual([true])
    expect(await ask(next, 'f'.repeat(40))).toEqual([false])
  })

  test('a failure is thrown, and not remembered for good', async () => {
    const { w, history } = createEnterprise()
    const resolve = () => w.meanwhile(() => history.resolve(REPOSITORY, 'refs/heads/main'))
    w.github.isDown = true
    await expect(resolve()).rejects.toThrow('HTTP 503')
    w.github.isDown = false
    w.advance(30_000)
    expect(await resolve()).toBe(w.firstCommit)
  })
})
