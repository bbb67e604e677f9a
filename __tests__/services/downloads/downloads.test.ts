import { readdirSync, writeFileSync } from 'node:fs'
import type { Agent } from 'node:https'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import type { HttpClient } from '@azure/core-rest-pipeline'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { fetcherFor } from '../../../e2e/manifests/fetcher.js'
import { Secret } from '../../../src/core/secret.js'
import { AddressGuard } from '../../../src/services/downloads/address-guard.js'
import { Unpacker } from '../../../src/services/downloads/archive.js'
import { newestIn } from '../../../src/services/downloads/versions.js'
import type { Git } from '../../../src/services/git/git.js'
import { archiveOf, redirectTo, sha256, startHost } from '../../manifests/render/hosts.js'
import { folderWith } from '../../manifests/render/support.js'
import { httpClientOf } from '../../support/transport.js'

const resolvingTo = (...addresses: string[]) =>
  new AddressGuard([], async () => addresses.map((address) => ({ address, family: 4 })))

/** Answers in this process, so that nothing is connected to. */
function pretending(answer: (url: URL, request: Request) => Response | Promise<Response>) {
  const seen: { url: string; authorization: string | null }[] = []
  const httpClient = httpClientOf(async (request) => {
    seen.push({ url: request.url, authorization: request.headers.get('authorization') })
    return answer(new URL(request.url), request)
  })
  return { httpClient, seen }
}

beforeEach(() => {
  for (const name of ['https_proxy', 'HTTPS_PROXY', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, '')
})
afterEach(() => void vi.unstubAllEnvs())

describe('the address guard', () => {
  it.each([
    ...['127.0.0.1', '2130706433', '0x7f.1', '0', '10.1.2.3', '172.31.0.1', '192.168.0.1'],
    ...['169.254.169.254', '168.63.129.16', '100.100.100.200', '224.0.0.1', '[::1]', '[::]'],
    ...['[::ffff:10.0.0.1]', '[fd00::1]', '[fe80::1]', '[64:ff9b::a00:1]', '[2002:a00:1::]'],
    ...['localhost', 'LOCALHOST.', 'a.localhost', 'intranet', 'charts.example', 'a.example.com'],
    ...['metadata.google.internal', 'charts.shop.svc', 'a.svc.cluster.local', 'a.org@10.0.0.1'],
  ])('refuses %s', (host) => {
    expect(() => new AddressGuard([]).check(new URL(`https://${host}/`))).toThrow('not a public')
  })

  it('lets through public HTTPS, and a listed host on its own port alone', () => {
    const check = (url: string) => () =>
      new AddressGuard(['nexus', 'a.local:8080']).check(new URL(url))
    const passing = [
      'https://ghcr.io',
      'https://[2606:50c0::1]',
      'http://nexus',
      'http://a.local:8080',
    ]
    expect(passing.map((url) => check(url)())).toEqual(['unlisted', 'unlisted', 'listed', 'listed'])
    for (const url of [
      'http://ghcr.io',
      'https://nexus:8443',
      'http://a.local',
      'file:///etc/passwd',
    ]) {
      expect(check(url)).toThrow(/nothing (was|is) fetched/i)
    }
    expect(() => new AddressGuard('none').check(new URL('https://ghcr.io'))).toThrow('none')
  })

  it('refuses a name with any address that is not public, when it connects and before git does', async () => {
    const guard = resolvingTo('140.82.112.3', '10.0.0.1')
    // The client does what Node does before it opens a socket.
    const httpClient: HttpClient = {
      sendRequest: ({ agent }) =>
        new Promise((_, reject) => (agent as Agent).options.lookup!('charts.org', {}, reject)),
    }
    const fetcher = fetcherFor([], { guard, httpClient })
    await expect(fetcher.file('https://charts.org/a')).rejects.toThrow('not a public address')
    await expect(fetcher.commit('git@charts.org:a/b', {})).rejects.toThrow('not a public address')

    const proxied = pretending(() => new Response())
    vi.stubEnv('https_proxy', 'http://127.0.0.1:9')
    await expect(
      fetcherFor([], { guard, ...proxied }).file('https://charts.org/a'),
    ).rejects.toThrow('not a public address')
    expect(proxied.seen).toEqual([])
  })

  it('holds git to the addresses that were checked', async () => {
    const git = { commit: async (_: string, remote: object) => remote } as unknown as Git
    const fetcher = fetcherFor([], { guard: resolvingTo('140.82.112.3'), git })
    expect(await fetcher.commit('https://me:key@charts.org/a/b', { commit: 'a' })).toEqual({
      url: 'https://charts.org/a/b',
      addresses: ['140.82.112.3'],
    })
  })

  it.each(['https://169.254.169.254/', 'http://charts.org/a', 'https://localhost/', 'file:///a'])(
    'follows no redirect to %s',
    async (location) => {
      const { httpClient, seen } = pretending(() => Response.redirect(location))
      await expect(fetcherFor([], { httpClient }).file('https://charts.org/a')).rejects.toThrow(
        /nothing (was|is) fetched/i,
      )
      expect(seen).toHaveLength(1)
    },
  )
})

describe('a credential', () => {
  const layer = archiveOf({ a: 'a' })
  const basic = (pair: string) => `Basic ${btoa(pair)}`

  async function startRegistry(realm?: string) {
    const [registry, storage] = [await startHost(), await startHost({ '/blob': layer })]
    registry.push('app', 'v1', layer)
    registry.paths[`/v2/app/blobs/sha256:${sha256(layer)}`] = redirectTo(`${storage.url}/blob`)
    const manifest = registry.paths['/v2/app/manifests/v1']
    registry.paths['/v2/app/manifests/v1'] = ({ headers }, response) =>
      headers.authorization === 'Bearer issued'
        ? response.end(manifest)
        : response
            .writeHead(401, { 'www-authenticate': `Bearer realm="${realm ?? registry.url}/token"` })
            .end()
    registry.paths['/token'] = ({ headers }, response) =>
      response
        .writeHead(headers.authorization === basic('me:key') ? 200 : 401)
        .end('{"token":"issued"}')
    const auths = {
      [registry.host]: { auth: btoa('me:key') },
      'other.org': { auth: btoa('me:other') },
    }
    const env = { HOME: folderWith({ '.docker/config.json': JSON.stringify({ auths }) }) }
    return { registry, storage, env }
  }

  it('goes to its registry, and not to where that redirects', async () => {
    const { registry, storage, env } = await startRegistry()
    const fetcher = fetcherFor([registry.host, storage.host], { env })
    expect((await fetcher.artifact(`oci://${registry.host}/app`, { tag: 'v1' })).content).toEqual(
      layer,
    )
    expect(storage.requests).toEqual([{ path: '/blob', authorization: undefined }])
  })

  it('does not go to another host that the registry names for tokens', async () => {
    const other = await startHost()
    const { registry, env } = await startRegistry(other.url)
    const fetcher = fetcherFor([registry.host, other.host], { env })
    await expect(fetcher.artifact(`oci://${registry.host}/app`, { tag: 'v1' })).rejects.toThrow(
      'is private',
    )
    expect(other.requests).toEqual([{ path: '/token', authorization: undefined }])
  })

  it("of the step goes to GitHub's registry and to Azure's alone", async () => {
    const exchanged: string[] = []
    const { httpClient, seen } = pretending(async ({ origin, pathname }, request) => {
      if (pathname !== '/oauth2/exchange') {
        return new Response('', {
          status: 401,
          headers: { 'www-authenticate': `Bearer realm="${origin}/token"` },
        })
      }
      exchanged.push(`${origin} ${new URLSearchParams(await request.text()).get('access_token')}`)
      return Response.json({ refresh_token: 'refresh' })
    })
    const fetcher = fetcherFor([], {
      httpClient,
      github: { serverUrl: 'https://github.com', token: new Secret('job') },
      registryToken: async () => 'identity',
    })
    for (const host of [
      'ghcr.io',
      'shop.azurecr.io',
      'ghcr.io.charts.org',
      'shop.azurecr.io.charts.org',
    ]) {
      await expect(fetcher.artifact(`oci://${host}/app`, {})).rejects.toThrow('is private')
    }
    expect(exchanged).toEqual(['https://shop.azurecr.io identity'])
    expect(
      seen.flatMap(({ url, authorization }) =>
        authorization ? [[new URL(url).host, authorization]] : [],
      ),
    ).toEqual([
      ['ghcr.io', basic('x-access-token:job')],
      ['shop.azurecr.io', basic('00000000-0000-0000-0000-000000000000:refresh')],
    ])
  })
})

describe('the cache', () => {
  it('spares the next run a download, unless it was changed', async () => {
    const host = await startHost()
    host.publish('web', '1.0.0', {})
    const cacheFolder = join(folderWith({}), 'cache')
    const run = () => fetcherFor([host.host], { cacheFolder }).chart(host.url, 'web', '1.x')
    const downloads = () => host.requests.filter(({ path }) => path.endsWith('.tgz')).length
    const chart = await run()
    expect([await run(), downloads()]).toEqual([chart, 1])
    writeFileSync(join(cacheFolder, readdirSync(cacheFolder)[0]!), 'another chart')
    expect([await run(), downloads()]).toEqual([chart, 2])
  })

  it('does not answer for a registry that lacks what another has', async () => {
    const host = await startHost()
    const digest = host.push('staging', 'v1', archiveOf({ a: 'a' }))
    host.push('production', 'v0', archiveOf({ a: 'b' }))
    const fetcher = fetcherFor([host.host], { cacheFolder: folderWith({}) })
    await fetcher.artifact(`oci://${host.host}/staging`, { digest })
    await expect(fetcher.artifact(`oci://${host.host}/production`, { digest })).rejects.toThrow(
      'has no digest',
    )
  })

  it('shares neither a failed download nor one that an index gives the wrong digest', async () => {
    const entry = (version: string) => ({ version, digest: sha256('3'), urls: [version] })
    const index = JSON.stringify({ entries: { web: ['1', '2', '3'].map(entry) } })
    const host = await startHost({ '/index.yaml': index, '/2': '2', '/3': '3' })
    for (const first of ['1', '2']) {
      const fetcher = fetcherFor([host.host])
      const chart = (version: string) =>
        fetcher.chart(host.url, 'web', version).then(String, String)
      expect(await chart(first)).toMatch(first === '1' ? 'answers 404' : /^2$/)
      expect(await chart('3')).toBe('3')
    }
  })

  it('takes no layer that has another digest', async () => {
    const host = await startHost()
    const layer = archiveOf({ a: 'a' })
    host.push('app', 'latest', layer)
    host.paths[`/v2/app/blobs/sha256:${sha256(layer)}`] = archiveOf({ a: 'b' })
    await expect(fetcherFor([host.host]).artifact(`oci://${host.host}/app`, {})).rejects.toThrow(
      'does not have the digest',
    )
  })
})

describe('an archive', () => {
  const unpack = (archive: Buffer) => () => new Unpacker().unpack(archive)

  it('gives its regular files alone', () => {
    const files = { './a/b': 'b', empty: '', link: { linkpath: '/etc/passwd' }, '.git/config': 'x' }
    expect([...unpack(archiveOf(files))().keys()]).toEqual(['a/b', 'empty'])
  })

  it.each(['../a', 'a/../../b', '/a', '..\\a'])('may not hold %s', (path) => {
    expect(unpack(archiveOf({ [path]: 'x' }))).toThrow('outside its own folder')
  })

  it('is refused if it is too large, cut short, or packed twice', () => {
    const megabyte = gzipSync(Buffer.alloc(1 << 20))
    expect(unpack(Buffer.concat(Array(65).fill(megabyte)))).toThrow('or 64 MB')
    const whole = archiveOf({ a: 'a'.repeat(2000) })
    expect(unpack(gzipSync(gunzipSync(whole).subarray(0, 1024)))).toThrow('damaged')
    for (const other of [gzipSync(whole), Buffer.from('<html>')]) {
      expect(unpack(other)).toThrow('not a .tar.gz')
    }
  })
})

it.each([
  ['*', '2.0.0'],
  ['1.x', 'v1.10.0'],
  ['1.2', '1.2.3'],
  ['>=1.0.0, <2.0.0, != 1.10.0', '1.2.3'],
  ['>= 1.0 < 1.3 || 0.x', '1.2.3'],
  ['~>1.2.0', '1.2.3'],
  ['>=1.0.0-0', '3.0.0-rc.1'],
  ['1.10.0', 'v1.10.0'],
  ['1.2.4', undefined],
])('the range %s leads to %s', (range, version) => {
  expect(newestIn(['1.2.0', 'v1.10.0', '1.2.3', 'latest', '3.0.0-rc.1', '2.0.0'], range)).toBe(
    version,
  )
})
