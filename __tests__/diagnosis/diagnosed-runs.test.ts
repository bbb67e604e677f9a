import { describe, expect, test } from 'vitest'
import { healthyApp, helmRelease } from '../../sandbox/sources/manifests.js'
import { worded } from '../../src/core/wording.js'
import { SIGN_IN } from '../../src/diagnosis/symptoms/sign-in.js'
import { adopt } from '../kinds/helpers.js'
import { armError, quickWorld, SHOP } from '../services/azure/helpers.js'
import { APP_PATH, type RunResult, type World } from '../support/world.js'

const SLOWLY = { ...SHOP, 'poll-interval': '30s' }
const OTHER_ID = '00000000-1111-4222-8333-444444444444'

/** The remedy as the annotation shows it. `result` must give the same, and nothing internal. */
function remedyOf({ exitCode, error, result }: RunResult): string {
  expect(exitCode).toBe(1)
  expect(error).toContain(result.problem.remedy)
  expect(JSON.stringify(result)).not.toContain('"origin"')
  return result.problem.remedy
}

describe("this step's sign-in", () => {
  const refusing =
    (code: string) =>
    (world: World): undefined => {
      const body = { error: 'invalid_client', error_description: `${code}: No. Trace ID: 1` }
      world.faults.inject({ status: 400, body }, { service: 'entra', method: 'POST' })
    }
  const ROWS: Record<string, (world: World) => object | undefined> = {
    'No federated credential matches': ({ entra }) => void (entra.federatedCredentials = []),
    'The login expired': refusing('AADSTS700024'),
    'Unknown application': () => ({ 'client-id': OTHER_ID }),
    'Unknown tenant': () => ({ 'tenant-id': OTHER_ID }),
    'Wrong or expired client secret': () => ({ 'client-secret': 'not-the-secret' }),
    'Another sign-in error': refusing('AADSTS53003'),
  }

  test.each(SIGN_IN)('$title', async ({ title, cause, remedy, tailor }) => {
    const world = quickWorld()
    const shown = remedyOf(await world.run({ ...SHOP, ...ROWS[title]!(world) }))
    expect(shown).toContain(worded(cause))
    expect(shown).toContain(
      tailor ? 'subject `repo:contoso/shop:ref:refs/heads/main`' : worded(remedy),
    )
  })

  test('a token that Azure rejects', async () => {
    const world = quickWorld()
    world.faults.inject(armError(401, 'InvalidAuthenticationTokenTenant', 'No.'), {
      service: 'arm',
    })
    expect(remedyOf(await world.run(SHOP))).toContain('those of the subscription')
  })
})

test.each([
  ['AuthenticationFailed', 'AADSTS700016: Application not found', 'flux-system:source-controller'],
  ['AuthenticationFailed', 'failed to get credential from azure: 401', 'workloadIdentity.enable'],
  ['GitOperationFailed', 'unable to clone: context deadline exceeded', 'clones the whole history'],
  ['GitOperationFailed', 'using ssh-rsa that is about to be deprecated', 'ssh-host-key-args'],
  ['GitOperationFailed', 'something new', 'does not know the cause'],
])("the source's %s: %s", async (reason, message, words) => {
  const world = quickWorld()
  world.faults.inject(
    async (_request, proceed) => {
      const answer = await proceed()
      const live = await answer.json()
      const lastTransitionTime = new Date(world.now()).toISOString()
      const statusConditions = [
        { type: 'Ready', status: 'False', reason, message, lastTransitionTime },
      ]
      if (live.properties?.statuses?.length) {
        const source = live.properties.statuses.find(({ kind }) => kind === 'GitRepository')
        Object.assign(live.properties, { sourceSyncedCommitId: null })
        live.properties.statuses = [{ ...source, statusConditions }]
      }
      return Response.json(live, { status: answer.status })
    },
    { service: 'arm', method: 'GET', path: /fluxConfigurations\/shop$/ },
  )
  const remedy = remedyOf(await world.run(SLOWLY))
  expect(remedy).toContain(words)
  expect(remedy).not.toMatch(/client-id|https-key/)
})

test.each([
  [undefined, '`spec.timeout`'],
  ['spec.selector: Invalid value: field is immutable', '`force` does not reach'],
  ['another operation (install/upgrade/rollback) is in progress', '`helm rollback`'],
])('a release that stalls on %s', async (helmError, words) => {
  const options = { name: 'web', namespace: 'shop', helmFailures: 'always', helmError } as const
  const world = quickWorld({ files: helmRelease(APP_PATH, options) })
  const remedy = remedyOf(await world.run({ ...SLOWLY, namespace: 'shop' }))
  expect(remedy).toContain(words)
  expect(remedy).toMatch(/Flux has given up.*`flux reconcile helmrelease web -n shop --reset`/)
})

test('a webhook that is down', async () => {
  const applyError = 'Internal error occurred: failed calling webhook "a.example": no endpoints'
  const world = quickWorld({ files: healthyApp(APP_PATH, { applyFailures: 'always', applyError }) })
  expect(remedyOf(await world.run(SLOWLY))).toContain('is down')
})

test.each([
  ['Failed to resolve the extension version from the given values.', '`extension-release-train`'],
  ['Unable to download the Helm chart from the repo URL', 'Allow egress'],
  ['unable to create new content in namespace a because it is being terminated', 'is gone'],
])("an extension's %s", async (message, words) => {
  const world = quickWorld()
  world.cluster.failNextOperation('extension', message)
  const step = { 'extension-name': 'agent', 'extension-type': 'contoso.agent' }
  expect(remedyOf(await world.run(step))).toContain(words)
  expect(remedyOf(await world.run({ command: 'wait', ...step }))).toContain(words)
})

test.each([
  [{ command: 'delete', name: 'shop' }],
  [{ ...SHOP, namespace: 'elsewhere', url: 'https://github.com/contoso/shop', branch: 'main' }],
])('a delete that hangs, in %j', async (inputs) => {
  const world = quickWorld()
  adopt(world)
  world.cluster.disconnect()
  const step = await world.run({ ...inputs, 'allow-destroy': true, deadline: '2m' })
  expect(step.status).toBe('timed-out')
  expect(remedyOf(step)).toMatch(/finalizer.*`force-delete: true`/)
})
