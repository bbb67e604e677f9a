import { Agent } from 'node:https'
import { createDefaultHttpClient, createPipelineRequest } from '@azure/core-rest-pipeline'
import { ClientAssertionCredential, ClientSecretCredential } from '@azure/identity'
import { describe, expect, it, onTestFinished } from 'vitest'
import { VirtualClock } from '../../sandbox/clock.js'
import { readLine, readOutputs } from '../../sandbox/runner/commands.js'
import { describeEvent } from '../../sandbox/runner/event.js'
import { emptyTranscript } from '../../sandbox/runner/step.js'
import { createSandbox } from '../../sandbox/sandbox.js'
import { inFakeTime } from '../support/fake-time.js'
import { httpClientOf } from '../support/transport.js'

function setUp(options = {}) {
  const clock = new VirtualClock(Date.parse('2026-03-02T09:00:00Z'))
  const sandbox = createSandbox({ now: clock.now, ...options })
  const repository = sandbox.sources.git('https://github.com/contoso/shop')
  const first = repository.commit({ files: { a: '1' } })
  const get = (url: string, token = sandbox.github.token) =>
    sandbox.fetch(new Request(url, { headers: { authorization: `Bearer ${token}` } }))
  const api = (path: string, token?: string) =>
    get(`${sandbox.origins.github}/repos/contoso/shop/${path}`, token)
  return { clock, sandbox, repository, first, get, api }
}

describe("Entra, to Microsoft's own client", () => {
  const AUDIENCE = 'api://AzureADTokenExchange'

  function signIn() {
    const { clock, sandbox, get } = setUp()
    const { entra, origins } = sandbox
    const options = {
      authorityHost: origins.entra,
      disableInstanceDiscovery: true,
      httpClient: httpClientOf(sandbox.fetch),
    }
    const tokenOf = (credential: ClientSecretCredential | ClientAssertionCredential) =>
      inFakeTime(clock, () => credential.getToken(`${origins.arm}/.default`))
    const { variables } = describeEvent(sandbox, 'contoso/shop')
    return {
      clock,
      entra,
      withSecret: (secret: string) =>
        tokenOf(new ClientSecretCredential(entra.tenantId, entra.clientId, secret, options)),
      withAssertion: (assertion: string) =>
        tokenOf(
          new ClientAssertionCredential(
            entra.tenantId,
            entra.clientId,
            async () => assertion,
            options,
          ),
        ),
      async assertion(audience = AUDIENCE): Promise<string> {
        const url = `${variables.ACTIONS_ID_TOKEN_REQUEST_URL}&audience=${audience}`
        return (await (await get(url, variables.ACTIONS_ID_TOKEN_REQUEST_TOKEN)).json()).value
      },
    }
  }

  it('gives a token for the secret, which expires', async () => {
    const { clock, entra, withSecret } = signIn()
    const { token } = await withSecret(entra.clientSecret)
    expect(entra.isValidToken(token)).toBe(true)
    clock.advance(3_600_000)
    expect(entra.isValidToken(token)).toBe(false)
    await expect(withSecret('wrong')).rejects.toThrow('AADSTS7000215')
  })

  it("exchanges a job's assertion for five minutes", async () => {
    const { clock, entra, withAssertion, assertion } = signIn()
    const value = await assertion()
    expect(entra.isValidToken((await withAssertion(value)).token)).toBe(true)
    await expect(withAssertion(`${value}x`)).rejects.toThrow('AADSTS700027')
    clock.advance(300_000)
    await expect(withAssertion(value)).rejects.toThrow('AADSTS700024')
  })

  it.each([
    [{ issuer: 'https://other.example' }, 'AADSTS700211'],
    [{ audience: 'api://other' }, 'AADSTS700212'],
    [{ subject: 'repo:contoso/shop:pull_request' }, 'AADSTS700213'],
  ])('refuses an assertion when the credential has %o', async (change, code) => {
    const { entra, withAssertion, assertion } = signIn()
    entra.federatedCredentials = [{ ...entra.federatedCredentials[0]!, ...change }]
    await expect(withAssertion(await assertion())).rejects.toThrow(code)
  })
})

describe('GitHub', () => {
  it('resolves refs and compares commits', async () => {
    const { repository, first, api } = setUp()
    const second = repository.commit({ files: { a: '2' }, branch: 'gitops/prod' })
    const third = repository.commit({ files: { a: '3' } })
    const json = async (path: string) => (await api(path)).json()
    expect(await json('commits/heads%2Fgitops%2Fprod')).toEqual({ sha: second })
    expect(await json(`commits/${first.slice(0, 7)}`)).toEqual({ sha: first })
    expect((await api('commits/heads%2Fnone')).status).toBe(422)
    expect((await json(`compare/${first}...${second}`)).status).toBe('ahead')
    expect((await json(`compare/${second}...${first}`)).status).toBe('behind')
    expect((await json(`compare/${second}...${third}`)).status).toBe('diverged')
  })

  it('checks the token and counts its requests by the hour', async () => {
    const { clock, sandbox, api } = setUp()
    expect((await api('commits/main', 'wrong')).status).toBe(401)
    sandbox.github.rateLimit = 1
    expect((await api('commits/main')).status).toBe(200)
    const refused = await api('commits/main')
    expect([refused.status, refused.headers.get('x-ratelimit-remaining')]).toEqual([403, '0'])
    clock.advance(3_600_000)
    expect((await api('commits/main')).status).toBe(200)
  })

  it("hides another private repository from a job's token", async () => {
    const { sandbox, repository, api } = setUp()
    repository.requireCredentials({ password: 'token' })
    sandbox.github.tokenRepository = 'contoso/other'
    expect((await api('commits/main')).status).toBe(404)
  })
})

describe('faults', () => {
  it('hit only the requests that match, as often as asked', async () => {
    const { sandbox, api } = setUp()
    sandbox.faults.inject('bad-gateway', { service: 'arm' })
    sandbox.faults.inject('throttled', { path: '/commits/', skip: 1, times: 2 })
    for (let count = 0; count < 4; count++) await api('commits/main')
    expect(sandbox.requests.map(({ status }) => status)).toEqual([200, 429, 429, 200])
  })

  it('hit the same share of requests for the same seed', async () => {
    const statuses = async (seed: number) => {
      const { sandbox, api } = setUp()
      sandbox.faults.inject('bad-gateway', { rate: 0.2, seed })
      for (let count = 0; count < 100; count++) await api('commits/main')
      return sandbox.requests.map(({ status }) => status)
    }
    const first = await statuses(1)
    expect(first.filter((status) => status === 502).length / 100).toBeCloseTo(0.2, 0.7)
    expect(await statuses(1)).toEqual(first)
    expect(await statuses(2)).not.toEqual(first)
  })

  it('lose an answer after the request took effect, but reset before', async () => {
    const { sandbox, api } = setUp()
    sandbox.faults.inject('reset', { times: 1 })
    await expect(api('commits/main')).rejects.toThrow('ECONNRESET')
    sandbox.faults.inject('lost-answer', { times: 1 })
    await expect(api('commits/main')).rejects.toThrow('ECONNRESET')
    expect((await api('commits/main')).headers.get('x-ratelimit-remaining')).toBe('998')
  })

  it('reset a real connection', async () => {
    const { sandbox } = setUp()
    onTestFinished(() => sandbox.dispose())
    const { origins, certificate } = await sandbox.listen()
    const send = () => {
      const request = createPipelineRequest({ url: `${origins.arm}/metadata/endpoints` })
      request.agent = new Agent({ ca: certificate })
      return createDefaultHttpClient().sendRequest(request)
    }
    sandbox.faults.inject('reset', { times: 1 })
    await expect(send()).rejects.toMatchObject({ code: 'ECONNRESET' })
    expect((await send()).status).toBe(200)
  })
})

describe('fake time', () => {
  it('passes for latency and appointments, in order', async () => {
    const { clock, sandbox, api } = setUp({ latencyMs: 60_000 })
    const start = clock.now()
    clock.at(20_000, () => (sandbox.github.isDown = true))
    expect((await inFakeTime(clock, () => api('commits/main'))).status).toBe(503)
    expect([sandbox.requests[0]!.time - start, clock.now() - start]).toEqual([30_000, 60_000])
  })

  it('stands still while a module loads', async () => {
    const clock = new VirtualClock(0)
    await inFakeTime(clock, async () => {
      setTimeout(() => {}, 1000)
      await import('../../sandbox/runner/spawn.js')
      await import('fast-check')
    })
    expect(clock.now()).toBe(0)
  })
})

it("reads a step's commands and outputs as the runner does", () => {
  const transcript = emptyTranscript()
  const lines = [
    '  ::error file=a%2Cb.yaml,line=3::one%0Atwo',
    'x ##[warning]old',
    'plain ::error::',
  ]
  for (const line of lines) readLine(line, transcript)
  expect(transcript.annotations).toEqual([
    { level: 'error', text: 'one\ntwo', file: { path: 'a,b.yaml', line: 3 } },
    { level: 'warning', text: 'old' },
  ])
  expect(transcript.lines).toEqual(['plain ::error::'])
  expect(readOutputs('a<<END\nb=1\n\nEND\nc<<END\n\nEND\nd=2\n')).toEqual({
    a: 'b=1\n',
    c: '',
    d: '2',
  })
})
