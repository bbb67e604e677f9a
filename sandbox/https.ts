import { once } from 'node:events'
import { createServer, type Server } from 'node:https'
import type { AddressInfo } from 'node:net'
import { getRequestListener, type HttpBindings } from '@hono/node-server'
import { generate } from 'selfsigned'
import { ConnectionReset } from './faults.js'
import { type Origins, SERVICES } from './requests.js'

export interface Listening {
  readonly origins: Origins
  /** PEM, for `NODE_EXTRA_CA_CERTS` or `SSL_CERT_FILE`. */
  readonly certificate: string
  close(): void
}

/** Loopback is never reached through a proxy, so a test of one needs another name. */
const ALIAS = 'sandbox.test'

function byAddress(request: Request): Request {
  const { url, method, headers, body } = request
  return new Request(url.replace(ALIAS, '127.0.0.1'), { method, headers, body, duplex: 'half' })
}

function createCertificate() {
  const altNames = [
    { type: 7 as const, ip: '127.0.0.1' },
    { type: 2 as const, value: 'localhost' },
    { type: 2 as const, value: ALIAS },
  ]
  return generate([{ name: 'commonName', value: 'Sandbox' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames },
    ],
  })
}

/** Serves each service on a loopback port of its own, so that a token sent to the wrong one shows. */
export async function listenOnLoopback(
  handle: (request: Request) => Promise<Response>,
): Promise<Listening> {
  const { cert, private: key } = await createCertificate()
  const listener = getRequestListener(
    (request, bindings) =>
      handle(request.url.includes(ALIAS) ? byAddress(request) : request).catch((error: unknown) => {
        if (error instanceof ConnectionReset) (bindings as HttpBindings).incoming.socket.destroy()
        return new Response(String(error), { status: 500 })
      }),
    { overrideGlobalObjects: false },
  )
  const servers: Server[] = []
  const origins: Record<string, string> = {}
  for (const service of SERVICES) {
    const server = createServer({ cert, key }, listener).listen(0, '127.0.0.1').unref()
    await once(server, 'listening')
    servers.push(server)
    origins[service] = `https://127.0.0.1:${(server.address() as AddressInfo).port}`
  }
  return {
    origins: origins as Origins,
    certificate: cert,
    close: () => servers.forEach((server) => server.close().closeAllConnections()),
  }
}
