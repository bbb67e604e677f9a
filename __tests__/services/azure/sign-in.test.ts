import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { PASSING_FAULTS } from '../../../sandbox/faults.js'
import { cliToken } from '../../../src/services/azure/az-session.js'
import { armError, everythingShown, quickWorld, SHOP } from './helpers.js'

const PLAN = { ...SHOP, command: 'plan' }
const BUILT_IN = { 'arm-endpoint': undefined, 'authority-host': undefined }

afterEach(() => vi.unstubAllEnvs())

describe('GitHub OIDC', () => {
  it('signs in once for reads that go out together, and masks what it got', async () => {
    const world = quickWorld()
    const run = await world.run(PLAN)
    expect(run.status).toBe('planned')
    expect(world.github.oidc.assertions).toHaveLength(1)
    expect(world.entra.tokens).toHaveLength(1)
    for (const secret of [...world.entra.tokens, ...world.github.oidc.assertions]) {
      expect(run.masks).toContain(secret)
      expect(everythingShown(run)).not.toContain(secret)
    }
  })

  it('lets no request wait for one that it does not need', async () => {
    const world = quickWorld({ latencyMs: 100 })
    await world.run(SHOP)
    world.advance(10 * 60_000)
    const { status, requests } = await world.run(SHOP)
    const starts = requests.map(({ service, time }) => `${time - requests[0]!.time} ${service}`)
    expect(status).toBe('ready')
    expect(starts.sort()).toEqual(['0 oidc', '100 entra', '200 entra', ...Array(3).fill('300 arm')])
  })

  it('field report 20: a wait that outlasts the token goes on with a fresh assertion', async () => {
    const world = quickWorld({ flux: false, timing: { extensionInstall: 70 * 60_000 } })
    const run = await world.run({ ...SHOP, deadline: '2h', 'poll-interval': '60s' })
    expect(run.status).toBe('ready')
    expect(new Set(world.github.oidc.assertions).size).toBe(2)
    expect(run.requests.filter(({ status }) => status === 401)).toEqual([])
  })

  it('names the issuer, subject and audience when the exchange fails', async () => {
    const world = quickWorld()
    world.entra.federatedCredentials = world.entra.federatedCredentials.map((credential) => ({
      ...credential,
      subject: 'repo:contoso/shop:ref:refs/heads/main',
    }))
    const run = await world.run(PLAN, { event: { environment: 'production' } })
    expect(run.status).toBe('failed')
    expect(run.error.split('\n')[0]).toContain('AADSTS700213: No matching federated identity')
    expect(run.error).toContain('issuer `https://token.actions.githubusercontent.com`')
    expect(run.error).toContain('subject `repo:contoso/shop:environment:production`')
    expect(run.error).toContain('audience `api://AzureADTokenExchange`')
    expect(run.requests.filter(({ path }) => path.endsWith('/token'))).toHaveLength(1)
  })

  it('asks for the audience that it is given', async () => {
    const world = quickWorld()
    const audience = 'api://contoso-deploy'
    world.entra.federatedCredentials = [{ ...world.entra.federatedCredentials[0]!, audience }]
    expect((await world.run(PLAN)).error).toContain('AADSTS700212')
    expect((await world.run({ ...PLAN, audience })).status).toBe('planned')
  })

  it('names a missing id-token permission at once', async () => {
    const world = quickWorld()
    world.github.permissions['id-token'] = 'none'
    const run = await world.run(PLAN)
    expect(run.error).toContain('id-token: write')
    expect(run.elapsedMs).toBe(0)
  })

  it('does not ask GitHub again after a refusal', async () => {
    const world = quickWorld()
    const refusal = world.faults.inject({ status: 403 }, { service: 'oidc' })
    const run = await world.run(PLAN)
    expect(run.error).toContain('GitHub refused to issue an OIDC token (HTTP 403)')
    expect(refusal.hits).toBe(1)
  })
})

describe('a client secret', () => {
  it('is used instead of OIDC', async () => {
    const world = quickWorld()
    const run = await world.run({ ...PLAN, 'client-secret': world.entra.clientSecret })
    expect(run.status).toBe('planned')
    expect(world.github.oidc.assertions).toEqual([])
    expect(everythingShown(run)).not.toContain(world.entra.clientSecret)
  })

  it('fails when it is wrong, and no other way is tried', async () => {
    const world = quickWorld()
    const run = await world.run({ ...PLAN, 'client-secret': 'yesterdays-secret' })
    expect(run.error).toMatch(/AADSTS7000215: Invalid client secret[^]*a current secret's value/)
    expect(world.github.oidc.assertions).toEqual([])
    expect(run.reads).toEqual([])
  })
})

describe.skipIf(process.platform === 'win32')('the session of azure/login', () => {
  it.each([
    ['https://management.azure.com', 'https://management.core.windows.net/'],
    ['https://management.usgovcloudapi.net', 'https://management.core.usgovcloudapi.net/'],
    ['https://management.chinacloudapi.cn', 'https://management.core.chinacloudapi.cn/'],
  ] as const)('is asked at %s for the token that it has cached', async (armEndpoint, resource) => {
    const folder = mkdtempSync(join(tmpdir(), 'fake-az-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const script = `#!/bin/sh\necho "$*" > ${folder}/call\necho '{"accessToken":"t","expires_on":1}'`
    writeFileSync(join(folder, 'az'), script, { mode: 0o755 })
    vi.stubEnv('PATH', folder)
    await cliToken({ armEndpoint })
    expect(readFileSync(join(folder, 'call'), 'utf8')).toBe(
      `account get-access-token --output json --resource ${resource}\n`,
    )
  })
})

describe('clouds', () => {
  it.each([
    ['AzureCloud', 'login.microsoftonline.com', 'management.azure.com', ''],
    ['AzureUSGovernment', 'login.microsoftonline.us', 'management.usgovcloudapi.net', 'USGov'],
    ['AzureChinaCloud', 'login.partner.microsoftonline.cn', 'management.chinacloudapi.cn', 'China'],
  ])('%s uses its own hosts and audience', async (cloud, login, arm, audience) => {
    const run = await quickWorld().run({ ...PLAN, ...BUILT_IN, cloud })
    const to = (wanted: string) => run.requests.filter(({ service }) => service === wanted)
    const hostsOf = (wanted: string) => [...new Set(to(wanted).map(({ url }) => new URL(url).host))]
    expect(run.status).toBe('planned')
    expect([hostsOf('entra'), hostsOf('arm'), hostsOf('elsewhere')]).toEqual([[login], [arm], []])
    expect(to('oidc')[0]!.query.audience).toBe(`api://AzureADTokenExchange${audience}`)
    expect(to('entra').at(-1)!.body.scope).toContain(`https://${arm}/.default`)
  })

  it.each(['AZURE_REGIONAL_AUTHORITY_NAME', 'MSAL_FORCE_REGION'])('ignores %s', async (name) => {
    vi.stubEnv(name, 'westeurope')
    const run = await quickWorld().run({ ...PLAN, ...BUILT_IN })
    expect(run.status).toBe('planned')
    expect(run.requests.filter(({ service }) => service === 'elsewhere')).toEqual([])
  })

  it('contacts no other authority than a custom one', async () => {
    const world = quickWorld()
    const { entra, elsewhere } = world.sandbox.origins
    const first = await world.run(PLAN)
    const signIns = first.requests.filter(({ service }) => service === 'entra')
    expect(signIns.map(({ url }) => new URL(url).origin)).toEqual([entra, entra])

    world.faults.inject(
      async (_request, proceed) =>
        Response.json({ ...(await (await proceed()).json()), token_endpoint: `${elsewhere}/t` }),
      { path: 'openid-configuration' },
    )
    const run = await world.run(PLAN)
    expect(run.error).toContain('is not the authority-host')
    expect(run.requests.filter(({ service }) => service === 'elsewhere')).toEqual([])
  })

  it('quotes Entra for a tenant that it does not know', async () => {
    const tenant = '00000000-0000-4000-8000-000000000bad'
    const run = await quickWorld().run({ ...PLAN, 'tenant-id': tenant })
    expect(run.error).toContain(`AADSTS90002: Tenant '${tenant}' not found`)
  })
})

describe('faults', () => {
  const places = [
    { service: 'oidc' },
    { service: 'entra', method: 'GET' },
    { service: 'entra', method: 'POST' },
  ] as const

  it.each(PASSING_FAULTS)('outlasts %s at each step of signing in', async (fault) => {
    const world = quickWorld()
    for (const place of places) {
      const rule = world.faults.inject(fault, { ...place, times: 1 })
      expect([(await world.run(PLAN)).status, rule.hits]).toEqual(['planned', 1])
    }
  })

  it('renews a token that Azure refuses, once for all requests', async () => {
    const world = quickWorld()
    world.faults.atRequest(1, () => world.entra.revokeTokens(), { service: 'arm' })
    expect((await world.run(SHOP)).status).toBe('ready')
    expect(world.entra.tokens).toHaveLength(2)
  })

  it('gives up when the new token is refused too', async () => {
    const world = quickWorld()
    const refusal = armError(401, 'InvalidAuthenticationTokenTenant', 'Wrong issuer.')
    world.faults.inject(refusal, { service: 'arm' })
    const run = await world.run(SHOP)
    expect(run.error).toContain('InvalidAuthenticationTokenTenant: Wrong issuer.')
    expect(run.elapsedMs).toBe(0)
  })
})
