import { type ArmOptions, createArm } from './arm/arm.js'
import { Entra } from './entra/entra.js'
import { Faults } from './faults.js'
import { GitHub } from './github/github.js'
import { createGoogle } from './google/google.js'
import type { Listening } from './https.js'
import { describeRequest, type LoggedRequest, type Origins, SERVICES } from './requests.js'
import { createSources } from './sources/sources.js'

export interface SandboxOptions extends Pick<ArmOptions, 'switches' | 'timing'> {
  now?: () => number
  /** The round trip of every request: half on the way in, half on the way out. */
  latencyMs?: number
  /** False keeps no log, which a large fleet would fill. */
  logRequests?: boolean
}

export type Sandbox = ReturnType<typeof createSandbox>

const IN_MEMORY = Object.fromEntries(
  SERVICES.map((service) => [service, `https://${service}.sandbox.invalid`]),
) as Origins

/** ARM, Entra, GitHub and Google behind one `fetch`, and after `listen()` behind real HTTPS. */
export function createSandbox(options: SandboxOptions = {}) {
  const { now = () => Date.now(), latencyMs = 0, logRequests = true, ...armOptions } = options
  const sources = createSources(now)
  const github = new GitHub({ now, sources })
  const entra = new Entra({ now, verifyAssertion: (assertion) => github.oidc.verify(assertion) })
  const isValidToken = (token: string): boolean => entra.isValidToken(token)
  const arm = createArm({ ...armOptions, now, sources, isValidToken })
  const google = createGoogle({ now })
  const elsewhere = { app: { fetch: () => new Response('Not Found', { status: 404 }) } }
  const services = { arm, entra, github, oidc: github.oidc, google, elsewhere }
  const faults = new Faults()
  const requests: LoggedRequest[] = []
  const listeners = new Set<() => void>()
  let listening: Promise<Listening> | undefined

  function travel(): Promise<void> | undefined {
    if (sandbox.latencyMs === 0) return undefined
    return new Promise((resolve) => setTimeout(resolve, sandbox.latencyMs / 2))
  }

  /** Rejects when a fault resets the connection, and never settles when one hangs it. */
  async function fetch(request: Request): Promise<Response> {
    await travel()
    for (const listener of listeners) listener()
    const logged = await describeRequest(request, sandbox.origins, now())
    if (logRequests) requests.push(logged)
    const { app } = services[logged.service]
    const response = await faults.apply(logged, async () => app.fetch(request))
    logged.status = response.status
    await travel()
    return response
  }

  const sandbox = {
    ...{ now, sources, arm, entra, github, google, requests, faults, fetch, latencyMs },
    /** Names that resolve nowhere, until `listen()` puts loopback ports in their place. */
    origins: IN_MEMORY,
    /** The inputs with which the action signs in here. */
    signInInputs: (): Record<string, string> => ({
      'client-id': entra.clientId,
      'tenant-id': entra.tenantId,
      'arm-endpoint': sandbox.origins.arm,
      'authority-host': sandbox.origins.entra,
    }),
    /** Gives the function that ends the calls. */
    beforeEachRequest(listener: () => void): () => void {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    /** The servers start once, and do not keep the process alive. */
    async listen(): Promise<Listening> {
      listening ??= import('./https.js').then((https) => https.listenOnLoopback(fetch))
      sandbox.origins = (await listening).origins
      return listening
    },
    async dispose(): Promise<void> {
      sources.dispose()
      ;(await listening)?.close()
    },
  }
  return sandbox
}
