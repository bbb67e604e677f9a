import type * as z from 'zod'
import { MINUTE, SECOND } from '../../core/clock.js'
import { parseClusterId, PROVIDERS, type SelectedCluster } from '../../core/cluster.js'
import { Failure } from '../../core/problem.js'
import { input } from '../../core/wording.js'
import { Pages } from '../http/answers.js'
import type { Answer } from '../http/transport.js'
import type { Requests } from './requests.js'
import { GRAPH_PAGE } from './shapes.js'

const TYPES = Object.entries(PROVIDERS).map(([type, name]) => `${name}/${type}`.toLowerCase())
const MAX_SUBSCRIPTIONS_PER_QUERY = 1000

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

type Tags = Readonly<Record<string, string>>
type Page = z.infer<typeof GRAPH_PAGE>

export async function findClusters(
  requests: Requests,
  tags: Tags,
  subscriptionIds: readonly string[],
): Promise<SelectedCluster[]> {
  // By id, since pages can repeat a row.
  const found = new Map<string, SelectedCluster>()
  for await (const row of rowsOf(requests, queryFor(tags), subscriptionIds)) {
    const cluster = parseClusterId(row.id)
    const own = (row.tags ?? {}) as Tags
    if (!cluster || !hasTags(own, tags)) continue
    found.set(row.id.toLowerCase(), { ...cluster, location: row.location, tags: own })
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, cluster]) => cluster)
}

async function* rowsOf(
  requests: Requests,
  query: string,
  subscriptionIds: readonly string[],
): AsyncIterable<Page['data'][number]> {
  const url = requests.url('/providers/Microsoft.ResourceGraph/resources', {
    'api-version': '2021-03-01',
  })
  let previous: Answer | undefined
  for (const subscriptions of batchesOf(subscriptionIds)) {
    const pages = new Pages('Resource Graph')
    let $skipToken: string | undefined
    do {
      pages.visit($skipToken ?? '')
      if (previous) await waitForQuota(requests, previous)
      const options = { $top: 1000, $skipToken, resultFormat: 'objectArray' }
      const body = JSON.stringify({ subscriptions, query, options })
      previous = await requests.read(GRAPH_PAGE, { method: 'POST', url, body })
      const page = previous.parsedBody as Page
      $skipToken = page.$skipToken ?? undefined
      requireWhole(previous, page)
      yield* page.data
    } while ($skipToken)
  }
}

/** With no ids, one query covers every subscription that the identity may read. */
function batchesOf(ids: readonly string[]): (string[] | undefined)[] {
  if (ids.length === 0) return [undefined]
  const size = MAX_SUBSCRIPTIONS_PER_QUERY
  return Array.from({ length: Math.ceil(ids.length / size) }, (_, index) =>
    ids.slice(index * size, (index + 1) * size),
  )
}

/** A rollout to a part of the fleet would be green, and leave the rest behind. */
function requireWhole({ headers }: Answer, page: Page): void {
  if (headers.get('x-ms-tenant-subscription-limit-hit')?.toLowerCase() === 'true') {
    throw new Failure({
      message:
        'The identity can read more subscriptions than Resource Graph searches at once, so matching clusters may be missing.',
      remedy: `List the subscriptions to search in ${input('subscription-id')}.`,
    })
  }
  if (String(page.resultTruncated) === 'true' && !page.$skipToken) {
    throw new Failure({ message: 'Resource Graph gave only a part of the matching clusters.' })
  }
}

/** Azure ignores letter case in a tag's name, but `tags['name']` in a query does not. */
function queryFor(tags: Tags): string {
  return [
    'resources',
    `where type in~ (${TYPES.map(literal).join(', ')})`,
    ...Object.entries(tags).map(
      ([name, value]) =>
        `where tostring(parse_json(tolower(tostring(tags)))[${literal(name.toLowerCase())}]) =~ ${literal(value)}`,
    ),
    'project id, location, tags',
    'order by id asc',
  ].join('\n| ')
}

function literal(text: string): string {
  return `'${text.replace(/['\\\n\r\t]/g, (special) => ESCAPES[special] ?? `\\${special}`)}'`
}

/** The query also matches a value in another letter case, and a missing tag for an empty value. */
function hasTags(actual: Tags, required: Tags): boolean {
  const byName = new Map(Object.entries(actual).map(([name, value]) => [name.toLowerCase(), value]))
  return Object.entries(required).every(([name, value]) => byName.get(name.toLowerCase()) === value)
}

async function waitForQuota({ deadline }: Requests, { headers }: Answer): Promise<void> {
  if (headers.get('x-ms-user-quota-remaining') !== '0') return
  const resetsAfter = headers.get('x-ms-user-quota-resets-after') ?? '00:00:05'
  const seconds = resetsAfter.split(':').reduce((sum, part) => sum * 60 + Number(part), 0)
  // The wait is outside the deadline, so it needs a limit of its own.
  await deadline.excusing(deadline.clock.sleep(Math.min(seconds * SECOND || 0, MINUTE)))
}
