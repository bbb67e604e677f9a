import { describe, expect, it } from 'vitest'
import { createWorld } from '../../support/world.js'
import { adopt, expectSettled, MINUTE, NO_WAIT, pem, refuse, STEP, succeed } from '../helpers.js'

const configured = (shop: object) => ({ config: { fluxConfigurations: { shop } }, ...NO_WAIT })
const TWO_DAYS = 48 * 60 * MINUTE

it.each([
  ['2022-11-01', { kustomizations: { app: { postBuild: { substitute: { A: '1' } } } } }],
  ['2022-11-01', { kustomizations: { app: { wait: false } } }],
  ['2024-11-01', { gitRepository: { provider: 'GitHub' } }],
  ['2023-05-01', { gitRepository: { provider: 'Azure' } }],
])('API version %s is refused with %j, which Azure would drop', async (apiVersion, fields) => {
  const error = await refuse(createWorld(), configured({ apiVersion, ...fields }))
  expect(error).toMatch(/20\d\d-\d\d-01 or later/)
})

describe.each(['shop.prod', 'n'.repeat(64)])('the namespace %s', (namespace) => {
  it('is refused before the write', async () => {
    expect(await refuse(createWorld(), { ...STEP, namespace })).toMatch(/63|dot/)
  })

  it('fails on the cluster, and such a configuration can still be planned and deleted', async () => {
    const world = createWorld()
    adopt(world, { namespace })
    const plan = await succeed(world, { ...STEP, namespace, command: 'plan' })
    expect(plan.outputs['provisioning-state']).toBe('Failed')
    await succeed(world, { name: 'shop', command: 'delete' })
    expect(world.cluster.fluxNames()).toEqual([])
  })
})

describe('`provider: GitHub`', () => {
  const keys = {
    githubAppID: '123456',
    githubAppInstallationID: '7890123',
    githubAppPrivateKey: pem('RSA PRIVATE KEY', 'made-up key'),
  }
  const source = { provider: 'GitHub', localAuthRef: 'shop-protected-parameters' }
  const step = { ...STEP, ...NO_WAIT, 'git-repository': source }

  it('is refused without all the keys of the app', async () => {
    const error = await refuse(createWorld(), {
      ...step,
      'protected-settings': { githubAppID: keys.githubAppID },
    })
    expect(error).toContain('lack githubAppInstallationID, githubAppPrivateKey.')
  })

  it('needs its keys only once, even if Azure stops listing them', async () => {
    const world = createWorld({ switches: { protectedKeysAfter48Hours: 'gone' } })
    expect((await succeed(world, { ...step, 'protected-settings': keys })).warnings).toEqual([])
    world.advance(TWO_DAYS)
    await expectSettled(world, step)
    const removal = { ...step, 'protected-settings': { githubAppPrivateKey: null } }
    expect(await refuse(world, removal)).toContain('lack githubAppPrivateKey.')
  })

  it('warns when no Secret is named', async () => {
    const inputs = { ...step, 'git-repository': { provider: 'GitHub' }, 'protected-settings': keys }
    const { warnings } = await succeed(createWorld(), inputs)
    expect(warnings.join()).toContain('localAuthRef: shop-protected-parameters')
  })
})

it('a token that Azure no longer lists is still not sent to another host', async () => {
  const world = createWorld({ switches: { protectedKeysAfter48Hours: 'gone' } })
  await succeed(world, { ...STEP, ...NO_WAIT, 'https-key': 'a-stored-token' })
  world.advance(TWO_DAYS)
  const moved = { ...STEP, command: 'plan', url: 'https://git.example/shop', branch: 'main' }
  expect(await refuse(world, moved)).toContain('would get the stored credential: httpsKey')
})
