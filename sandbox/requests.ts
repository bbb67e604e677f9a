/** `elsewhere` is any host that the action has no business with. */
export const SERVICES = ['arm', 'entra', 'github', 'oidc', 'google', 'elsewhere'] as const

export type Service = (typeof SERVICES)[number]

export type Origins = Readonly<Record<Service, string>>

export interface LoggedRequest {
  readonly service: Service
  readonly method: string
  readonly url: string
  readonly path: string
  readonly query: Readonly<Record<string, string>>
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>
  /** JSON or a form, parsed. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into any shape
  readonly body: any
  /** When it arrived. */
  readonly time: number
  /** Absent if no answer went back. */
  status?: number
}

/** The real hosts, which `Sandbox.fetch` answers for in memory. */
const PUBLIC_HOSTS: readonly [RegExp, Service][] = [
  [/^management\.(azure\.com|usgovcloudapi\.net|chinacloudapi\.cn)$/, 'arm'],
  [/^login\.(microsoftonline\.(com|us)|chinacloudapi\.cn|partner\.microsoftonline\.cn)$/, 'entra'],
  [/^api\.github\.com$/, 'github'],
  [/^[\w-]+-gkemulticloud\.googleapis\.com$/, 'google'],
]

function serviceAt(url: URL, origins: Origins): Service {
  return (
    SERVICES.find((service) => origins[service] === url.origin) ??
    PUBLIC_HOSTS.find(([host]) => host.test(url.host))?.[1] ??
    'elsewhere'
  )
}

function parseBody(text: string, contentType = ''): unknown {
  if (contentType.includes('form-urlencoded')) return Object.fromEntries(new URLSearchParams(text))
  try {
    return JSON.parse(text)
  } catch {
    return text || undefined
  }
}

export async function describeRequest(
  request: Request,
  origins: Origins,
  time: number,
): Promise<LoggedRequest> {
  const url = new URL(request.url)
  const headers = Object.fromEntries(request.headers)
  const text = request.method === 'GET' ? '' : await request.clone().text()
  return {
    service: serviceAt(url, origins),
    method: request.method,
    url: request.url,
    path: url.pathname,
    query: Object.fromEntries(url.searchParams),
    headers,
    body: text ? parseBody(text, headers['content-type']) : undefined,
    time,
  }
}
