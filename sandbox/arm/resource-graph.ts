import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import type { Access } from './access.js'
import { Refusal, requireApiVersion, stamp, type Answer, type Call } from './call.js'
import { PROVIDERS, type ClusterState } from './cluster-state.js'
import type { Estate } from './estate.js'
import { normalise, type Json } from './json.js'
import { QueryError, runQuery } from './kql.js'

const API_VERSIONS = ['2021-03-01', '2022-10-01', '2024-04-01']
const QUERIES_PER_WINDOW = 15
const WINDOW = 5000

const request = z.object({
  subscriptions: z.array(z.string().toLowerCase()).max(1000).optional(),
  query: z.string(),
  options: z
    .object({ $top: z.int().min(1).max(1000).default(100), $skipToken: z.string().optional() })
    .prefault({}),
})

function toRow({ id, address, location, tags, arc }: ClusterState): Json {
  return {
    id,
    name: address.name,
    type: `${PROVIDERS[address.type]}/${address.type}`.toLowerCase(),
    kind: arc.kind ?? '',
    location,
    resourceGroup: address.resourceGroup.toLowerCase(),
    subscriptionId: address.subscriptionId,
    tags: Object.keys(tags).length > 0 ? tags : null,
  }
}

function invalidQuery(query: string, error: QueryError, at: number): Refusal['error'] {
  const lines = query.slice(0, error.position).split('\n')
  return {
    code: 'BadRequest',
    message: `Please provide below info when asking for support: timestamp = ${stamp(at, 'Z')}, correlationId = ${randomUUID()}.`,
    details: [
      {
        code: 'InvalidQuery',
        message:
          'Query is invalid. Please refer to the documentation for the Azure Resource Graph service and fix the error before retrying.',
      },
      {
        code: 'ParserFailure',
        message: 'ParserFailure',
        line: lines.length,
        characterPositionInLine: lines.at(-1)?.length,
        token: error.token,
        expectedToken: '',
      },
    ],
  }
}

/** Finds the clusters that the caller may read. */
export class ResourceGraph {
  private window = { endsAt: 0, left: 0 }

  constructor(
    private readonly estate: Estate,
    private readonly access: Access,
  ) {}

  query(call: Call, pageSize: number): Answer {
    requireApiVersion(call, 'resources', API_VERSIONS)
    const headers = this.takeQuota(call.at)
    const { subscriptions, query, options } = normalise(request, call.body)
    const readable = this.estate
      .all()
      .filter(
        ({ address }) => subscriptions?.includes(address.subscriptionId.toLowerCase()) ?? true,
      )
      .map(toRow)
      .filter(({ type, id }) => this.access.allows(`${type}/read`, String(id)))
    try {
      const rows = runQuery(query, readable)
      const start = Number(Buffer.from(options.$skipToken ?? '', 'base64').toString())
      const data = rows.slice(start, start + Math.min(options.$top, pageSize))
      const end = start + data.length
      const body = {
        totalRecords: rows.length,
        count: data.length,
        data,
        facets: [],
        resultTruncated: 'false',
        $skipToken: end < rows.length ? btoa(String(end)) : undefined,
      }
      return { status: 200, headers, body }
    } catch (error) {
      if (!(error instanceof QueryError)) throw error
      throw new Refusal(400, invalidQuery(query, error, call.at), headers)
    }
  }

  private takeQuota(at: number): Record<string, string> {
    if (at >= this.window.endsAt) this.window = { endsAt: at + WINDOW, left: QUERIES_PER_WINDOW }
    this.window.left -= 1
    const left = String(Math.max(0, this.window.left))
    const headers = {
      'x-ms-ratelimit-remaining-tenant-resource-requests': left,
      'x-ms-user-quota-remaining': left,
      'x-ms-user-quota-resets-after': `00:00:0${Math.ceil((this.window.endsAt - at) / 1000)}`,
    }
    if (this.window.left >= 0) return headers
    const message = 'Client application has been throttled. Wait for the quota to reset.'
    throw new Refusal(429, { code: 'RateLimiting', message }, headers)
  }
}
