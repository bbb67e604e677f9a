import { type Context, Hono } from 'hono'
import type { Message } from './azure-cluster.js'
import { Clusters, type GoogleTiming } from './clusters.js'
import { Refusal } from './refusal.js'

/** Google's GKE Multi-Cloud API for Azure clusters, over REST. */
export interface Google {
  readonly app: Hono
  /** The one token that is accepted, until `expireToken`. */
  readonly accessToken: string
  readonly clusters: Clusters
  /** Read as each operation starts. */
  readonly timing: GoogleTiming
  expireToken(at: number): void
}

const MINUTE = 60_000
const PAGE_SIZE = 50
const PARENT = '/v1/projects/:project/locations/:location'

export function createGoogle({ now }: { now: () => number }): Google {
  const accessToken = 'ya29.sandbox-access-token'
  const timing = { create: 10 * MINUTE, update: 5 * MINUTE, delete: 5 * MINUTE }
  const clusters = new Clusters(now, timing)
  let tokenExpiresAt = Infinity

  const app = new Hono()
  app.onError((error) => {
    if (error instanceof Refusal) return error.toResponse()
    throw error
  })
  app.use(`${PARENT}/*`, async (c, next) => {
    if (c.req.header('authorization') !== `Bearer ${accessToken}` || now() >= tokenExpiresAt) {
      throw new Refusal('UNAUTHENTICATED', 'Request had invalid authentication credentials.')
    }
    await next()
  })

  app.post(`${PARENT}/azureClusters`, async (c) => {
    const name = `${nameOf(c)}/${c.req.query('azureClusterId') ?? ''}`
    return c.json(clusters.create(name, await c.req.json<Message>()))
  })
  app.get(`${PARENT}/azureClusters`, (c) => page(c, 'azureClusters', clusters.list(nameOf(c))))
  app.get(`${PARENT}/azureClusters/:id`, (c) => c.json(clusters.get(nameOf(c))))
  app.patch(`${PARENT}/azureClusters/:id`, async (c) => {
    // Google's own client spells a FieldMask out as `updateMask.paths`.
    const mask = c.req.query('updateMask') ?? c.req.queries('updateMask.paths')?.join(',') ?? ''
    return c.json(clusters.update(nameOf(c), await c.req.json<Message>(), mask))
  })
  app.delete(`${PARENT}/azureClusters/:id`, (c) => {
    const { etag, allowMissing } = c.req.query()
    return c.json(clusters.delete(nameOf(c), { etag, allowMissing: allowMissing === 'true' }))
  })
  app.get(`${PARENT}/azureClusters/:id/azureNodePools`, (c) => {
    const pools = clusters.nodePools(nameOf(c).replace(/\/azureNodePools$/, ''))
    return page(c, 'azureNodePools', pools)
  })
  app.get(`${PARENT}/operations/:id`, (c) => c.json(clusters.operation(nameOf(c))))

  return { app, accessToken, clusters, timing, expireToken: (at) => void (tokenExpiresAt = at) }
}

function nameOf(c: Context): string {
  return c.req.path.slice(c.req.path.indexOf('/v1/') + '/v1/'.length)
}

function page(c: Context, field: string, items: readonly Message[]): Response {
  const start = Number(c.req.query('pageToken') ?? 0)
  const end = start + (Number(c.req.query('pageSize')) || PAGE_SIZE)
  return c.json({
    [field]: items.length > 0 ? items.slice(start, end) : undefined,
    nextPageToken: end < items.length ? String(end) : undefined,
  })
}
