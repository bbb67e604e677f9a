import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { parse, stringify } from 'yaml'
import { withFolder } from '../../../sandbox/sources/folder.js'
import type { Files } from '../../../sandbox/sources/server.js'

export interface Download {
  type: string
  body: Buffer
}

const sha256 = (body: Buffer): string => createHash('sha256').update(body).digest('hex')
const json = (value: object): Buffer => Buffer.from(JSON.stringify(value))

/** The same files always give the same bytes. */
function archiveOf(files: Files, prefix = ''): Buffer {
  const entries = Object.entries(files).map(([path, text]) => [prefix + path, text] as const)
  const fixed = ['--mtime=@0', '--owner=0', '--group=0', '--numeric-owner', '--mode=644']
  const paths = entries.map(([path]) => path).sort()
  return withFolder(Object.fromEntries(entries), (cwd) =>
    execFileSync('tar', ['-cz', ...fixed, '--', ...paths], { cwd, maxBuffer: Infinity }),
  )
}

/** What chart repositories and OCI registries hold, by `host/path`. */
export class Artifacts {
  readonly downloads = new Map<string, Download>()
  readonly #indexes = new Map<string, Record<string, object[]>>()
  readonly #tags = new Map<string, Set<string>>()

  /** Adds a chart, whose `Chart.yaml` is at the top of `files`, to an `https://` or `oci://` repository. */
  publishChart(url: string, files: Files): void {
    const chart = parse(files['Chart.yaml'] ?? '')
    const body = archiveOf(files, `${chart.name}/`)
    if (url.startsWith('oci://')) {
      const config = { type: 'application/vnd.cncf.helm.config.v1+json', body: json(chart) }
      const layer = { type: 'application/vnd.cncf.helm.chart.content.v1.tar+gzip', body }
      return void this.#push(`${url}/${chart.name}`, chart.version, config, layer)
    }
    const [place, file] = [url.replace('https://', ''), `${chart.name}-${chart.version}.tgz`]
    const entries = this.#indexes.get(place) ?? {}
    ;(entries[chart.name] ??= []).push({ ...chart, urls: [file], digest: sha256(body) })
    this.#indexes.set(place, entries)
    const index = Buffer.from(stringify({ apiVersion: 'v1', entries }))
    this.downloads.set(`${place}/${file}`, { type: 'application/gzip', body })
    this.downloads.set(`${place}/index.yaml`, { type: 'application/yaml', body: index })
  }

  /** As `flux push artifact`. Gives the digest. */
  pushArtifact(url: string, tag: string, files: Files): string {
    const config = { type: 'application/vnd.cncf.flux.config.v1+json', body: json({}) }
    const type = 'application/vnd.cncf.flux.content.v1.tar+gzip'
    return this.#push(url, tag, config, { type, body: archiveOf(files) })
  }

  #push(url: string, tag: string, config: Download, layer: Download): string {
    const place = url.replace(/^oci:\/\/([^/]+)/, '$1/v2')
    const store = (folder: string, download: Download) => {
      const digest = `sha256:${sha256(download.body)}`
      this.downloads.set(`${place}/${folder}/${digest}`, download)
      return { mediaType: download.type, size: download.body.length, digest }
    }
    const type = 'application/vnd.oci.image.manifest.v1+json'
    const parts = { config: store('blobs', config), layers: [store('blobs', layer)] }
    const manifest = { type, body: json({ schemaVersion: 2, mediaType: type, ...parts }) }
    const tags = (this.#tags.get(place) ?? new Set<string>()).add(tag)
    this.#tags.set(place, tags)
    const list = { type: 'application/json', body: json({ tags: [...tags] }) }
    this.downloads.set(`${place}/manifests/${tag}`, manifest).set(`${place}/tags/list`, list)
    return store('manifests', manifest).digest
  }
}
