import { readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { Agent, request } from 'node:https'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import type { ControlPlane } from '../../api-server/control-plane.js'

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- scenes reach into objects of any kind
type Fields = any

export interface KubeObject {
  apiVersion: string
  kind: string
  metadata: { name: string; namespace?: string; [field: string]: Fields }
  [field: string]: Fields
}

export type Watcher = (object: KubeObject, isGone: boolean) => void

interface Resource {
  apiVersion: string
  plural: string
  isNamespaced: boolean
}

const DISCOVERY = 'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList'

/** The API server, as its administrator. A kind is named alone, such as `Deployment`. */
export class Kubernetes {
  readonly #agent: Agent
  readonly #resources = new Map<string, Resource>()
  #isClosed = false

  constructor(private readonly plane: ControlPlane) {
    this.#agent = new Agent({ keepAlive: true, ca: readFileSync(plane.certificateFile) })
  }

  async get(kind: string, name: string, namespace?: string): Promise<KubeObject | undefined> {
    return this.#call('GET', await this.#pathOf(kind, namespace, name))
  }

  /** Of one namespace, or of all. */
  async list(kind: string, namespace?: string): Promise<KubeObject[]> {
    const { apiVersion, items } = await this.#call('GET', await this.#pathOf(kind, namespace))
    return items.map((item: object) => ({ apiVersion, kind, ...item }))
  }

  /** A server-side apply, which takes over any field that it names. */
  async apply(object: KubeObject, manager = 'scene'): Promise<void> {
    const { name, namespace } = object.metadata
    const path = `${await this.#pathOf(object.kind, namespace, name)}?fieldManager=${manager}&force=true`
    const applied = await this.#call('PATCH', path, object, 'application/apply-patch+yaml')
    if (!applied) {
      throw new Error(`The namespace of ${object.kind} ${namespace}/${name} is missing.`)
    }
  }

  /** A merge patch, of the status alone if it holds one. An object that is gone is left so. */
  async patch({ kind, metadata }: Pick<KubeObject, 'kind' | 'metadata'>, patch: object) {
    const path = await this.#pathOf(kind, metadata.namespace, metadata.name)
    const part = 'status' in patch ? '/status' : ''
    await this.#call('PATCH', path + part, patch, 'application/merge-patch+json')
  }

  async remove(kind: string, name: string, namespace?: string): Promise<void> {
    await this.#call('DELETE', await this.#pathOf(kind, namespace, name))
  }

  /** Calls back for each object of the kind that is there, and then for each change. */
  async watch(kind: string, watcher: Watcher): Promise<void> {
    const path = `${await this.#pathOf(kind)}?watch=true&timeoutSeconds=86400`
    const follow = (input: IncomingMessage, since = '0'): void => {
      const lines = createInterface({ input }).on('error', () => lines.close())
      lines.on('line', (line) => {
        if (this.#isClosed) return
        const { type, object } = JSON.parse(line)
        if (!type || type === 'ERROR') throw new Error(`The watch of ${kind} broke: ${line}`)
        since = object.metadata.resourceVersion
        watcher(object, type === 'DELETED')
      })
      // The server ends a watch whose reader has fallen behind.
      lines.on('close', async () => {
        if (!this.#isClosed) {
          follow(await this.#send('GET', `${path}&resourceVersion=${since}`), since)
        }
      })
    }
    follow(await this.#send('GET', `${path}&resourceVersion=0`))
  }

  get isClosed(): boolean {
    return this.#isClosed
  }

  close(): void {
    this.#isClosed = true
    this.#agent.destroy()
  }

  async #pathOf(kind: string, namespace?: string, name?: string): Promise<string> {
    if (!this.#resources.has(kind)) await this.#discover()
    const resource = this.#resources.get(kind)
    if (!resource) throw new Error(`The cluster has no kind ${kind}.`)
    const { apiVersion, plural, isNamespaced } = resource
    const root = apiVersion.includes('/') ? '/apis' : '/api'
    const place = namespace && isNamespaced && `namespaces/${namespace}`
    return [root, apiVersion, place, plural, name].filter(Boolean).join('/')
  }

  async #discover(): Promise<void> {
    for (const root of ['/api', '/apis']) {
      const { items } = JSON.parse(await text(await this.#send('GET', root, { accept: DISCOVERY })))
      for (const { metadata, versions } of items) {
        // The preferred version comes first.
        for (const { version, resources = [] } of versions) {
          const apiVersion = metadata.name ? `${metadata.name}/${version}` : version
          for (const { resource: plural, responseKind, scope } of resources) {
            if (this.#resources.has(responseKind.kind)) continue
            const isNamespaced = scope === 'Namespaced'
            this.#resources.set(responseKind.kind, { apiVersion, plural, isNamespaced })
          }
        }
      }
    }
  }

  /** Nothing, for an object that is not there. */
  async #call(method: string, path: string, body?: object, type = 'application/json') {
    const response = await this.#send(method, path, { 'content-type': type }, body)
    const [status, answer] = [response.statusCode ?? 0, await text(response)]
    if (status === 404) return undefined
    if (status >= 300) throw new Error(`${method} ${path}: ${answer}`)
    return JSON.parse(answer)
  }

  #send(method: string, path: string, extra = {}, body?: object): Promise<IncomingMessage> {
    const headers = { authorization: `Bearer ${this.plane.token}`, ...extra }
    return new Promise((resolve, reject) =>
      request(this.plane.server + path, { method, headers, agent: this.#agent }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body)),
    )
  }
}
