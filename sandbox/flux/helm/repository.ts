import { createHash } from 'node:crypto'
import maxSatisfying from 'semver/ranges/max-satisfying.js'
import type { Files } from '../../sources/server.js'
import type { Run } from '../controller.js'
import { parseDuration } from '../durations.js'
import { versionIn } from '../fetch.js'
import { SourceController } from '../source-controller.js'
import type { ObjectStatus } from '../types.js'
import { type Chart, INVALID_CHART, readChart } from './chart.js'

interface RepositorySpec {
  suspend: boolean
  url?: string
  type?: string
  interval?: string
}

const NO_VERSION = 'failed to get chart version for remote reference'

/**
 * source-controller, for a HelmRepository. At an address that no test has set up, it holds every
 * chart in every version, but for those with `missing` in their name or version, and refuses the
 * cluster if the URL contains `refused`.
 */
export class HelmRepository extends SourceController<RepositorySpec> {
  /** The index as it was last read. A chart that was published since is not in it. */
  #index: { revision: string; charts: Files[] | undefined } | undefined
  #failures = 0

  /** One of type `oci` has no index, and never has conditions. */
  get #isStatic(): boolean {
    return this.spec.type === 'oci'
  }

  /** What the address holds now, if a test has set it up. */
  get #published(): Files[] | undefined {
    const { sources, simulation } = this.cluster
    return sources.findCharts(this.spec.url ?? '')?.list(simulation.now)
  }

  /** `fresh` asks the repository itself, where Flux asks its copy of the index. */
  pull(name: string, range = '*', fresh = false): Chart | string {
    const { url = '' } = this.spec
    if (url.includes('refused')) {
      const manifest = `${url.replace(/^\w+:\/\/([^/]+)/, 'https://$1/v2')}/${name}/manifests/${range}`
      return `chart pull error: failed to download chart for remote reference: failed to get '${url}/${name}:${range}': failed to perform "FetchReference" on source: GET "${manifest}": response status code 401: Unauthorized`
    }
    const isDirect = fresh || this.#isStatic
    if (!isDirect && !this.#index) {
      return `no artifact available for HelmRepository source '${this.placement.name}'`
    }
    const charts = (isDirect ? this.#published : this.#index?.charts)
      ?.map((files) => readChart(files, ''))
      .filter((chart): chart is Chart => typeof chart !== 'string' && chart.name === name)
    if (charts ? charts.length === 0 : name.includes('missing')) {
      return `${INVALID_CHART}: ${NO_VERSION}: no chart name found`
    }
    const versions = charts?.map((chart) => chart.version)
    const version = versions ? maxSatisfying(versions, range) : versionIn(range)
    if (!version) {
      return `${INVALID_CHART}: ${NO_VERSION}: no '${name}' chart with version matching '${range}' found`
    }
    const chart = charts?.findLast((chart) => chart.version === version)
    return chart ?? { name, version, content: '', files: {} }
  }

  override statuses(): ObjectStatus[] {
    return super
      .statuses()
      .map((status) => (this.#isStatic ? { ...status, complianceState: 'Unknown' } : status))
  }

  protected *run(): Run {
    if (this.#isStatic) return undefined
    const { spec, generation } = this
    const { simulation, sources } = this.cluster
    yield* this.markStart(this.#index !== undefined)
    const charts = this.#published
    const isDown = sources.findCharts(spec.url ?? '')?.isDown(simulation.now)
    yield this.delay('fetch')
    if (isDown) {
      this.#failures += 1
      const cause = `failed to cache index to temporary file: Get "${spec.url}/index.yaml": dial tcp: i/o timeout`
      this.markFetchFailed('Failed', `failed to fetch Helm repository index: ${cause}`)
      return this.backoff(this.#failures)
    }
    const hash = createHash('sha256').update(JSON.stringify([spec.url, charts]))
    const revision = `sha256:${hash.digest('hex')}`
    const isNew = revision !== this.#index?.revision
    if (isNew) {
      this.markFound(`new index revision '${revision}'`, this.#index !== undefined)
      yield this.delay('step')
    }
    this.#index = { revision, charts }
    this.#failures = 0
    this.markStored(`stored artifact: revision '${revision}'`, generation)
    if (isNew) this.wakeWatchers()
    // A repository that holds every chart never changes, so it need not be read again.
    return charts && this.jitter(parseDuration(spec.interval ?? '1m'))
  }
}
