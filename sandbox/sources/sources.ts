import { Bucket, ChartRepository, OciRepository } from './artifacts.js'
import { GitRepository } from './git-repository.js'

export type { Bucket, GitRepository, OciRepository }

/** Everything that a cluster can fetch from. `git`, `oci`, `charts` and `bucket` make theirs on first use. */
export interface Sources {
  git(url: string): GitRepository
  find(url: string): GitRepository | undefined
  oci(url: string): OciRepository
  findOci(url: string): OciRepository | undefined
  charts(url: string): ChartRepository
  findCharts(url: string): ChartRepository | undefined
  /** A bucket, or a blob container, at this endpoint. */
  bucket(url: string, name: string): Bucket
  findBucket(url: string, name: string): Bucket | undefined
  dispose(): void
}

/** `host/path`, the same for the HTTPS, SSH and `git@host:path` spellings of one address. */
function addressOf(url: string): string {
  return url
    .toLowerCase()
    .replace(/^[^/@]+@([^/:]+):/, '$1/')
    .replace(/^\w+:\/\/([^/@]+@)?/, '')
    .replace(/^([^/:]+):\d+/, '$1')
    .replace(/(\.git)?\/*$/, '')
}

function obtain<Source>(known: Map<string, Source>, key: string, create: () => Source): Source {
  const source = known.get(key) ?? create()
  known.set(key, source)
  return source
}

export function createSources(now: () => number): Sources {
  const repositories = new Map<string, GitRepository>()
  const registries = new Map<string, OciRepository>()
  const charts = new Map<string, ChartRepository>()
  const buckets = new Map<string, Bucket>()
  return {
    git: (url) => obtain(repositories, addressOf(url), () => new GitRepository(url, now)),
    find: (url) => repositories.get(addressOf(url)),
    oci: (url) => obtain(registries, addressOf(url), () => new OciRepository(now)),
    findOci: (url) => registries.get(addressOf(url)),
    charts: (url) => obtain(charts, addressOf(url), () => new ChartRepository(now)),
    findCharts: (url) => charts.get(addressOf(url)),
    bucket: (url, name) => obtain(buckets, `${addressOf(url)}/${name}`, () => new Bucket(now)),
    findBucket: (url, name) => buckets.get(`${addressOf(url)}/${name}`),
    dispose: () => repositories.forEach((repository) => repository.dispose()),
  }
}
