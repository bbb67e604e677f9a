import { createArm } from '../../sandbox/arm/arm.js'
import { VirtualClock } from '../../sandbox/clock.js'
import { healthyApp } from '../../sandbox/sources/manifests.js'
import { createSources } from '../../sandbox/sources/sources.js'

export const ORIGIN = 'https://arm.sandbox.invalid'
export const TOKEN = 'valid-token'

/** The sandbox's ARM alone, with a bare client. */
export function createBareArm(switches = {}) {
  const clock = new VirtualClock(Date.parse('2026-03-02T08:00:00Z'))
  const sources = createSources(clock.now)
  const isValidToken = (token: string) => token === TOKEN
  const arm = createArm({ now: clock.now, sources, isValidToken, switches })

  async function send(method: string, url: string, body?: unknown, token = TOKEN) {
    const response = await arm.app.fetch(
      new Request(new URL(url, ORIGIN), {
        method,
        headers: { authorization: `Bearer ${token}` },
        body: body ? JSON.stringify(body) : null,
      }),
    )
    const text = await response.text()
    const headers = Object.fromEntries(response.headers)
    return { status: response.status, headers, body: text ? JSON.parse(text) : null }
  }

  return { arm, clock, sources, send }
}

export const MINUTE = 60_000
const REPOSITORY_URL = 'https://github.com/contoso/shop'
export const ADDRESS = { subscriptionId: 'sub', resourceGroup: 'shop', name: 'prod' }
export const SECRETS = { httpsKey: btoa('hunter22') }
export const FLUX = {
  gitRepository: { url: REPOSITORY_URL, repositoryRef: { branch: 'main' } },
  kustomizations: { app: { path: './deploy' } },
}

/** One cluster, with a client for the configuration `shop` and the extension `dapr`. */
export function setUp(cluster = {}, switches = {}) {
  const bare = createBareArm(switches)
  bare.sources.git(REPOSITORY_URL).commit({ files: healthyApp('./deploy') })
  const options = { ...ADDRESS, type: 'managedClusters', hasFlux: true, ...cluster }
  const held = bare.arm.addCluster(options)
  const child =
    (path: string) =>
    (method: string, properties?: object, version = '2024-11-01') =>
      bare.send(
        method,
        `${held.id}/providers/Microsoft.KubernetesConfiguration/${path}?api-version=${version}`,
        properties && { properties },
      )
  async function operationAfter(ms: number, { headers }) {
    bare.clock.advance(ms)
    return (await bare.send('GET', headers['azure-asyncoperation'])).body
  }
  const [flux, dapr] = [child('fluxConfigurations/shop'), child('extensions/dapr')]
  return { ...bare, cluster: held, child, flux, dapr, operationAfter }
}
