import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { createSender } from '../../../src/services/http/sender.js'
import { everythingShown, quickWorld, SHOP } from './helpers.js'

const PLAN = { ...SHOP, command: 'plan' }

async function listeningWorld() {
  const world = quickWorld()
  onTestFinished(() => world.dispose())
  await world.sandbox.listen()
  return world
}

/** Tunnels to the loopback port that is asked for, and to nowhere else. */
async function startProxy() {
  const tunnels: { target: string; authorization?: string }[] = []
  const server = createServer().on('connect', ({ url = '', headers }, client) => {
    tunnels.push({ target: url, authorization: headers['proxy-authorization'] })
    const upstream = connect(Number(url.split(':')[1]), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connection established\r\n\r\n')
      upstream.pipe(client).pipe(upstream)
    })
    client.on('error', () => upstream.destroy())
    upstream.on('error', () => client.destroy())
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { port: (server.address() as AddressInfo).port, tunnels }
}

describe.skipIf(process.platform === 'win32')('the session of az login', () => {
  const NO_APPLICATION = { ...PLAN, 'client-id': undefined, 'tenant-id': undefined }

  function fakeAz(script: string) {
    const folder = mkdtempSync(join(tmpdir(), 'fake-az-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const calls = join(folder, 'calls')
    writeFileSync(join(folder, 'az'), `#!/bin/sh\necho "$*" >> ${calls}\n${script}`, {
      mode: 0o755,
    })
    return { env: { PATH: folder }, calls: () => readFileSync(calls, 'utf8') }
  }

  it('is used when there is no client-id', async () => {
    const world = await listeningWorld()
    const accessToken = world.entra.issueToken()
    const answer = JSON.stringify({ accessToken, expires_on: world.now() / 1000 + 3599 })
    const az = fakeAz(`echo '${answer}'`)
    const run = await world.runBundle(NO_APPLICATION, { env: az.env })
    expect([run.status, run.error]).toEqual(['planned', ''])
    expect(az.calls()).toBe(
      `account get-access-token --output json --resource ${world.sandbox.origins.arm}\n`,
    )
    expect(run.requests.filter(({ service }) => ['entra', 'oidc'].includes(service))).toEqual([])
    expect(run.masks).toContain(accessToken)
    expect(everythingShown(run)).not.toContain(accessToken)
  })

  it('names both ways out when there is none', async () => {
    const az = fakeAz(`echo "ERROR: Please run 'az login' to setup account." >&2; exit 1`)
    const run = await (await listeningWorld()).runBundle(NO_APPLICATION, { env: az.env })
    expect(run.status).toBe('failed')
    expect(run.error).toMatch(/az login[^]*Set client-id and tenant-id[^]*azure\/login/)
  })
})

describe('over real connections', () => {
  it.each([
    ['https_proxy', 'http://ci:p%40ss@127.0.0.1', `Basic ${btoa('ci:p@ss')}`],
    ['HTTPS_PROXY', 'localhost', undefined],
  ])('reaches Azure and GitHub through %s=%s', async (variable, proxy, authorization) => {
    const world = await listeningWorld()
    const { port, tunnels } = await startProxy()
    // Only the proxy knows this name.
    const [arm, github] = (['arm', 'github'] as const).map((service) =>
      world.sandbox.origins[service].replace('127.0.0.1', 'sandbox.test'),
    )
    const pr = world.project.open()
    const run = await world.runBundle(
      { ...PLAN, 'arm-endpoint': arm, comment: true, 'pull-request': pr.number },
      { env: { [variable]: `${proxy}:${port}`, GITHUB_API_URL: github } },
    )
    expect(run.error + run.warnings.join()).toBe('')
    expect(pr.comments).toHaveLength(1)
    expect(tunnels[0]?.authorization).toBe(authorization)
    expect([...new Set(tunnels.map(({ target }) => `https://${target}`))]).toEqual([arm, github])
  })

  it('fails at once on a certificate that it does not trust', async () => {
    const world = await listeningWorld()
    for (const secret of [world.entra.clientSecret, undefined]) {
      const run = await world.runBundle(
        { ...PLAN, 'client-secret': secret },
        { env: { NODE_EXTRA_CA_CERTS: undefined } },
      )
      expect(run.error).toMatch(/self.signed certificate[^]*NODE_EXTRA_CA_CERTS/)
      expect(run.elapsedMs).toBe(0)
    }
  })

  it('outlasts resets, and lets no answer start a workflow command', async () => {
    const world = await listeningWorld()
    const message = 'no\n::add-mask::planted\r::error::planted ##[warning]planted'
    const busy = { status: 503, body: { error: { code: 'Busy', message } } }
    world.faults.inject(busy, { service: 'arm', times: 1 })
    const resets = world.faults.inject('reset', { service: 'arm', skip: 1, times: 2 })
    const run = await world.runBundle(PLAN, {
      env: { RUNNER_DEBUG: '1', AZURE_LOG_LEVEL: 'verbose' },
    })
    expect([run.status, resets.hits, run.annotations]).toEqual(['planned', 2, []])
    expect(run.log).toContain('planted')
    expect(run.masks).not.toContain('planted')
    expect(everythingShown(run)).not.toContain(world.entra.tokens[0])
  })

  it('reports cancelled on SIGINT while a request hangs, and the next run picks the work up', async () => {
    const world = await listeningWorld()
    const { requests } = await quickWorld().run(SHOP)
    const firstPoll = requests.findIndex(({ path }) => path.includes('/operations/')) + 1
    const hang = world.faults.inject('hang', { path: '/operations/' })
    const cancelled = await world.runBundle(SHOP, { cancelAtRequest: firstPoll })
    expect([cancelled.status, cancelled.exitCode, hang.hits]).toEqual(['cancelled', 1, 1])
    expect(cancelled.summary).toMatch(/cancelled/i)

    hang.remove()
    const next = await world.run(SHOP)
    expect([next.status, next.writes]).toEqual(['ready', []])
  })
})

it('sends directly to what no_proxy lists', async () => {
  vi.stubEnv('https_proxy', 'http://127.0.0.1:9')
  vi.stubEnv('no_proxy', 'contoso.test, vault.test:8443')
  onTestFinished(() => void vi.unstubAllEnvs())
  // The client only tells whether it was given a proxy, and connects to nothing.
  const send = createSender({ sendRequest: async ({ agent }) => Boolean(agent) })
  const isProxied = (url: string) =>
    send({ method: 'GET', url, headers: {} }, new AbortController().signal)
  const urls = ['https://arm.contoso.test', 'https://vault.test:8443', 'https://vault.test']
  expect(await Promise.all(urls.map(isProxied))).toEqual([false, false, true])
})
