import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { generate } from 'selfsigned'
import type { GitHost } from '../../../sandbox/git-host.js'
import type { Sources } from '../../../sandbox/sources/sources.js'
import { Artifacts } from './artifacts.js'

/** The hosts that the certificate is for. Any other answers too, and is not trusted. */
const HOSTS = ['github.com', '*.example.com']
const GIT_SERVICE = /\/(info\/refs|git-upload-pack)$/
const NO_MANIFEST = { errors: [{ code: 'MANIFEST_UNKNOWN', message: 'manifest unknown' }] }

export type Internet = Awaited<ReturnType<typeof startInternet>>

/**
 * A proxy on loopback that answers for every host itself, so that sources keep their usual URLs.
 * It serves the scenes' Git repositories, charts and OCI artifacts. A path with `refused` gets a 401,
 * and one with `silent` no answer.
 */
export async function startInternet() {
  const artifacts = new Artifacts()
  const gitHosts = new Map<Sources, GitHost>()

  function answer(incoming: IncomingMessage, response: ServerResponse): unknown {
    const { method, headers, url = '' } = incoming
    const { hostname, pathname } = new URL(`https://${headers.host}${url}`)
    const place = hostname + decodeURIComponent(pathname)
    if (place.includes('refused')) return response.writeHead(401).end()
    if (place.includes('silent')) return undefined
    if (GIT_SERVICE.test(place)) {
      const address = place.replace(GIT_SERVICE, '')
      const [, host] = [...gitHosts].find(([sources]) => sources.find(address)) ?? []
      if (!host) return response.writeHead(404).end()
      const options = { method, headers, agent: false }
      const onward = request(`${host.origin}/${hostname}${url}`, options, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
      )
      return incoming.pipe(onward).on('error', () => response.destroy())
    }
    if (pathname === '/v2/') return response.end()
    const download = artifacts.downloads.get(place)
    if (!download) return response.writeHead(404).end(JSON.stringify(NO_MANIFEST))
    const { type, body } = download
    response.writeHead(200, {
      'content-type': type,
      'content-length': body.length,
      'docker-content-digest': `sha256:${createHash('sha256').update(body).digest('hex')}`,
    })
    return response.end(body)
  }

  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Internet' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: HOSTS.map((value) => ({ type: 2, value })) },
    ],
  })
  const sites = createTlsServer({ cert, key, keepAliveTimeout: 0 }, answer)
  const proxy = createServer().on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n')
    sites.emit('connection', socket)
  })
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening')
  const origin = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`
  return { origin, certificate: cert, artifacts, gitHosts }
}
