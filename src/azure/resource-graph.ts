import { SECOND } from '../core/clock.js'
import { parseClusterId, type Target } from '../core/cluster.js'
import { Failure } from '../core/problem.js'
import type { Answer } from './network.js'
import type { Requests } from './requests.js'

const CLUSTER_TYPES = [
  'microsoft.containerservice/managedclusters',
  'microsoft.kubernetes/connectedclusters',
  'microsoft.hybridcontainerservice/provisionedclusters',
]

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

type Tags = Readonly<Record<string, string>>

interface Page {
  readonly data?: readonly { id: string; location?: string; tags?: Tags | null }[]
  readonly resultTruncated?: string
  readonly $skipToken?: string | null
}

export async function findClusters(
  requests: Requests,
  tags: Tags,
  subscriptionIds: readonly string[],
): Promise<Target[]> {
  const url = requests.url('/providers/Microsoft.ResourceGraph/resources', {
    'api-version': '2021-03-01',
  })
  const question = {
    subscriptions: subscriptionIds.length > 0 ? subscriptionIds : undefined,
    query: queryFor(tags),
  }
  // By id, since pages can repeat a row.
  const found = new Map<string, Target>()
  let $skipToken: string | undefined
  do {
    const options = { $top: 1000, $skipToken, resultFormat: 'objectArray' }
    const answer = await requests.read({ method: 'POST', url, body: { ...question, options } })
    const page = answer.parsedBody as Page
    $skipToken = page.$skipToken ?? undefined
    if (!page.data || (page.resultTruncated === 'true' && !$skipToken)) {
      throw new Failure({ message: 'Resource Graph gave only a part of the matching clusters.' })
    }
    for (const row of page.data) {
      const cluster = parseClusterId(row.id)
      if (!cluster || !hasTags(row.tags ?? {}, tags)) continue
      found.set(row.id.toLowerCase(), { ...cluster, location: row.location, tags: row.tags ?? {} })
    }
    if ($skipToken) await waitForQuota(requests, answer)
  } while ($skipToken)
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, cluster]) => cluster)
}

/** Azure ignores letter case in a tag's name, but `tags['name']` in a query does not. */
function queryFor(tags: Tags): string {
  return [
    'resources',
    `where type in~ (${CLUSTER_TYPES.map(literal).join(', ')})`,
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

/** The query lets more through: a value in another letter case, and no tag for an empty value. */
function hasTags(actual: Tags, wanted: Tags): boolean {
  const byName = new Map(Object.entries(actual).map(([name, value]) => [name.toLowerCase(), value]))
  return Object.entries(wanted).every(([name, value]) => byName.get(name.toLowerCase()) === value)
}

async function waitForQuota({ deadline }: Requests, { headers }: Answer): Promise<void> {
  if (headers.get('x-ms-user-quota-remaining') !== '0') return
  const resetsAfter = headers.get('x-ms-user-quota-resets-after') ?? '00:00:05'
  const seconds = resetsAfter.split(':').reduce((sum, part) => sum * 60 + Number(part), 0)
  await deadline.excusing(deadline.clock.sleep(seconds * SECOND))
}
