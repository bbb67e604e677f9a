import { MINUTE, SECOND } from '../../src/core/clock.js'
import { required, type Stage } from './stage.js'

const API_VERSION = '2024-11-01'
const POLL = 2 * SECOND
const PATIENCE = 15 * MINUTE
const READ_TRIES = 5

export interface Answer {
  readonly status: number
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- its shape is what is being checked
  readonly body: any
  readonly operationUrl: string | null
}

export interface Condition {
  readonly type?: string
  readonly status?: string
  readonly message?: string
  readonly lastTransitionTime?: string
}

export interface Status {
  readonly name: string
  readonly kind: string
  readonly statusConditions?: Condition[] | null
}

export function readyOf(status: Status | null | undefined): Condition {
  return status?.statusConditions?.find(({ type }) => type === 'Ready') ?? {}
}

export function base64(text: string): string {
  return Buffer.from(text).toString('base64')
}

async function answerOf(response: Response): Promise<Answer> {
  const isJson = response.headers.get('content-type')?.includes('json')
  const text = await response.text()
  return {
    status: response.status,
    body: isJson && text ? JSON.parse(text) : {},
    operationUrl: response.headers.get('azure-asyncoperation'),
  }
}

export function describe({ status, body }: Answer): string {
  const { code, message } = body.error ?? {}
  return [status, code, message ?? body.error_description].filter(Boolean).join(' ')
}

export function accepted(answer: Answer): Answer {
  if (answer.status >= 300) throw new Error(`The answer was ${describe(answer)}`)
  return answer
}

/** One cluster's resources, as ARM really answers. It shares no client with the action that it checks. */
export class Arm {
  #token = { value: '', renewAt: 0 }

  constructor(private readonly stage: Stage) {}

  /** `path` starts at the resource type, as in `fluxConfigurations/name`. */
  async send(method: string, path: string, properties?: object): Promise<Answer> {
    const { signIn, clusterId } = this.stage
    const id = `${clusterId}/providers/Microsoft.KubernetesConfiguration/${path}`
    const url = `${signIn.armEndpoint}${id}?api-version=${API_VERSION}`
    return method === 'GET' ? this.#read(url) : this.#request(method, url, properties)
  }

  async get(path: string): Promise<Answer['body']> {
    return accepted(await this.send('GET', path)).body
  }

  /** Reads the cluster itself, or another provider's `path` below it. */
  readCluster(path: string, apiVersion: string): Promise<Answer> {
    const { signIn, clusterId } = this.stage
    return this.#read(`${signIn.armEndpoint}${clusterId}${path}?api-version=${apiVersion}`)
  }

  async statuses(configuration: string): Promise<(Status | null)[]> {
    return (await this.get(`fluxConfigurations/${configuration}`)).properties.statuses ?? []
  }

  /** The Ready condition of a configuration's only object of this kind. */
  async ready(configuration: string, kind: string): Promise<Condition> {
    return readyOf((await this.statuses(configuration)).find((status) => status?.kind === kind))
  }

  async list(type: string): Promise<Answer['body'][]> {
    let page = await this.get(type)
    const all = [...page.value]
    while (page.nextLink) {
      page = accepted(await this.#read(page.nextLink)).body
      all.push(...page.value)
    }
    return all
  }

  /** Writes, and waits until that has succeeded. */
  async write(method: string, path: string, properties?: object): Promise<Answer> {
    const answer = accepted(await this.send(method, path, properties))
    await this.until('The operation', () => this.hasSucceeded(answer))
    return answer
  }

  /** One poll of a write's operation. A failure throws. */
  async hasSucceeded({ operationUrl }: Answer): Promise<boolean> {
    if (!operationUrl) return true
    const operation = accepted(await this.#read(operationUrl))
    if (/^(failed|cancell?ed)$/i.test(operation.body.status)) {
      throw new Error(`The operation ended as ${describe({ ...operation, status: 0 })}`)
    }
    return /^succeeded$/i.test(operation.body.status)
  }

  async until(what: string, isDone: () => Promise<boolean>): Promise<void> {
    const limit = this.stage.now() + PATIENCE
    while (!(await isDone())) {
      if (this.stage.now() > limit) {
        throw new Error(`${what} took over ${PATIENCE / MINUTE} minutes.`)
      }
      await this.stage.sleep(POLL)
    }
  }

  async #read(url: string, tries = READ_TRIES): Promise<Answer> {
    const answer = await this.#request('GET', url)
    if (tries === 1 || (answer.status !== 429 && answer.status < 500)) return answer
    await this.stage.sleep(POLL)
    return this.#read(url, tries - 1)
  }

  async #request(method: string, url: string, properties?: object): Promise<Answer> {
    const { origin } = new URL(url)
    if (origin !== new URL(this.stage.signIn.armEndpoint).origin) {
      throw new Error(`ARM pointed at ${origin}, which gets no token.`)
    }
    if (this.stage.now() >= this.#token.renewAt) await this.#signIn()
    return this.#fetch(url, {
      method,
      headers: { authorization: `Bearer ${this.#token.value}`, 'content-type': 'application/json' },
      body: properties && JSON.stringify({ properties }),
    })
  }

  async #signIn(): Promise<void> {
    const { env, signIn, now } = this.stage
    const identity = await this.#fetch(
      `${required(env, 'ACTIONS_ID_TOKEN_REQUEST_URL')}&audience=${signIn.audience}`,
      { headers: { authorization: `Bearer ${env.ACTIONS_ID_TOKEN_REQUEST_TOKEN}` } },
    )
    const grant = await this.#fetch(
      `${signIn.authorityHost}/${signIn.tenantId}/oauth2/v2.0/token`,
      {
        method: 'POST',
        body: new URLSearchParams({
          grant_type: 'client_credentials',
          client_id: signIn.clientId ?? '',
          client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
          client_assertion: accepted(identity).body.value,
          scope: `${signIn.armEndpoint}/.default`,
        }),
      },
    )
    const { access_token: value, expires_in: seconds } = accepted(grant).body
    this.#token = { value, renewAt: now() + (seconds * SECOND) / 2 }
  }

  async #fetch(url: string, init: RequestInit): Promise<Answer> {
    const signal = AbortSignal.timeout(MINUTE)
    return answerOf(await this.stage.fetch(new Request(url, { ...init, signal })))
  }
}
