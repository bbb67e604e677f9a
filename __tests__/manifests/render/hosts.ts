import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { gzipSync } from 'node:zlib'
import { Header } from 'tar/header'
import { onTestFinished } from 'vitest'
import { stringify } from 'yaml'
import { type Files, textOf } from './support.js'

export const sha256 = (content: Buffer | string) =>
  createHash('sha256').update(content).digest('hex')

/** A `.tar.gz` with exactly these names. `{ linkpath }` is a symbolic link. */
export function archiveOf(files: Record<string, Files[string] | Buffer>) {
  const blocks = Object.entries(files).flatMap(([path, file]) => {
    const linkpath = (file as { linkpath?: string }).linkpath
    const content = Buffer.isBuffer(file) ? file : Buffer.from(linkpath ? '' : textOf(file))
    const header = new Header({
      path,
      linkpath,
      size: content.length,
      type: linkpath ? 'SymbolicLink' : 'File',
    })
    header.encode()
    return [header.block!, content, Buffer.alloc(-content.length & 511)]
  })
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]))
}

export function chartArchive(
  name: string,
  version: string,
  files: Record<string, Files[string] | Buffer>,
) {
  const all = { 'Chart.yaml': { apiVersion: 'v2', name, version }, ...files }
  return archiveOf(
    Object.fromEntries(Object.entries(all).map(([path, it]) => [`${name}/${path}`, it])),
  )
}

type Answer = Buffer | string | ((request: IncomingMessage, response: ServerResponse) => unknown)

/** A web server on loopback, which serves `paths` and answers 404 to the rest. */
export async function startHost(paths: Record<string, Answer> = {}) {
  const requests: { path: string; authorization?: string }[] = []
  const server = createServer((request, response) => {
    const path = request.url!.replace(/\?.*/, '')
    requests.push({ path, authorization: request.headers.authorization })
    const answer = paths[path]
    if (typeof answer === 'function') answer(request, response)
    else response.writeHead(answer === undefined ? 404 : 200).end(answer)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`
  const entries: Record<string, object[]> = {}
  const tags: Record<string, string[]> = {}
  return {
    ...{ host, url: `http://${host}`, paths, requests },
    /** Adds a chart to the host's chart repository. */
    publish(...[name, version, files]: Parameters<typeof chartArchive>) {
      const archive = (paths[`/${name}-${version}.tgz`] = chartArchive(name, version, files))
      const entry = { name, version, digest: sha256(archive), urls: [`${name}-${version}.tgz`] }
      ;(entries[name] ??= []).push(entry)
      paths['/index.yaml'] = stringify({ apiVersion: 'v1', entries }, { indentSeq: false })
    },
    /** Serves the archive as the one layer of an OCI artifact, and gives the manifest's digest. */
    push(name: string, tag: string, archive: Buffer) {
      const digest = `sha256:${sha256(archive)}`
      const mediaType = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip'
      const manifest = JSON.stringify({ schemaVersion: 2, layers: [{ mediaType, digest }] })
      paths[`/v2/${name}/blobs/${digest}`] = archive
      ;(tags[name] ??= []).push(tag)
      paths[`/v2/${name}/tags/list`] = JSON.stringify({ tags: tags[name] })
      for (const it of [tag, `sha256:${sha256(manifest)}`]) {
        paths[`/v2/${name}/manifests/${it}`] = manifest
      }
      return `sha256:${sha256(manifest)}`
    },
  }
}

export const redirectTo = (location: string) => (_: IncomingMessage, response: ServerResponse) =>
  response.writeHead(302, { location }).end()
