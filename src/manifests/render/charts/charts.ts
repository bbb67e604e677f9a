import { createHash } from 'node:crypto'
import { posix } from 'node:path'
import { Failure } from '../../../core/problem.js'
import { Memo } from '../../../services/cache.js'
import type { Chart, ChartOutcome, JsonObject, Place } from '../../objects.js'
import { SERVED_APIS } from '../../schemas/catalog.js'
import { type Artifact, pathInSource } from '../artifact.js'
import { dependsOn } from '../config-maps.js'
import { listOf, objectOf, parseYaml, textOf } from '../go-yaml.js'
import type { Kustomize } from '../kustomize.js'
import { FluxFailure, judge } from '../outcome.js'
import { type Applied, toApplied, variablesIn } from '../post-build.js'
import { contentOf, type Sources } from '../sources.js'
import type { Walk } from '../walk.js'
import type { Helm, Installation } from './helm.js'
import {
  bareVersion,
  type Package,
  packageIn,
  packageOf,
  withDependencies,
  withSuffix,
} from './package.js'
import { postRendered } from './post-render.js'
import { type ChartRequest, chartRequestOf } from './request.js'
import { valuesOfRelease } from './values.js'

const MAX_RELEASE_NAME = 53
const REVISION_DIGITS = 12
/** Stands for the HelmChart's generation, which only the cluster knows. */
const GENERATION = '1'

/** A HelmRelease, with all that can be known of it without fetching. */
export interface PlannedRelease {
  readonly applied: Applied
  readonly walk: Walk
  readonly request: ChartRequest
  readonly files?: Chart['files']
  /** Equal in two commits if Helm is given the same. It may hold a Secret's values. */
  readonly key: string
}

export class Charts {
  readonly #packages = new Memo<Promise<Package>>()

  constructor(
    private readonly helm: Helm,
    private readonly kustomize: Kustomize,
    private readonly sources: Sources,
  ) {}

  async plan(applied: Applied, walk: Walk): Promise<PlannedRelease> {
    const request = chartRequestOf(applied, walk)
    const { namespace = '' } = applied.object
    const spec = objectOf(applied.whole.spec)
    const files =
      request.isOurs && !request.obstacle ? await this.#filesOf(request, walk) : undefined
    const referred = listOf(spec.valuesFrom).map((from) => {
      const { data, stringData } = walk.declarations.find(objectOf(from), namespace)?.whole ?? {}
      return { data, stringData }
    })
    const key = JSON.stringify([
      spec,
      request.spec,
      contentOf(request.source),
      referred,
      files?.digest,
    ])
    return { applied, walk, request, files, key }
  }

  /** The API groups whose CRDs decide what the chart makes. */
  async groupsAskedBy(release: PlannedRelease, mayFetch: boolean): Promise<string[]> {
    const chart = await this.#load(release, mayFetch).catch(() => undefined)
    return chart ? this.helm.templatesOf(chart).groups : []
  }

  async render(release: PlannedRelease, mayFetch: boolean): Promise<Chart> {
    const { applied, request, files } = release
    const asked = {
      release: applied.object,
      name: request.name,
      version: request.version,
      reconcileStrategy: request.reconcileStrategy,
      files,
    }
    const named = ({ metadata }: Package): Pick<Chart, 'name' | 'version'> => ({
      name: String(metadata.name),
      version: String(metadata.version),
    })
    let found: Partial<Pick<Chart, 'name' | 'version' | 'sourceDigest'>> = {}
    try {
      if (files) {
        found = named(
          await this.#packageIn(await this.#ownArtifact(request, release.walk), request),
        )
      }
      const chart = await this.#load(release, mayFetch)
      const isFromRepository = request.source?.object.kind === 'HelmRepository'
      found = {
        ...named(chart),
        ...(!files && !isFromRepository && { sourceDigest: chart.digest }),
      }
      return { ...asked, ...found, ...(await this.#outcomeOf(chart, release)) }
    } catch (error) {
      const { isSure, problem } = judge(error)
      const file = (files && problem.file) ?? applied.object.origin
      return {
        ...asked,
        ...found,
        outcome: isSure ? 'failed' : 'not-rendered',
        problem: { ...problem, file },
      }
    }
  }

  async #filesOf(request: ChartRequest, walk: Walk): Promise<Chart['files']> {
    const artifact = await this.#ownArtifact(request, walk)
    const path = pathInSource(request.name)
    const digest = await this.#packageIn(artifact, request).then(
      (chart) => chart.digest,
      () => [path, ...artifact.filesBelow(path)].map((it) => artifact.entryOf(it)?.id).join(),
    )
    return { path, digest }
  }

  #ownArtifact({ source }: ChartRequest, { artifact }: Walk): Promise<Artifact> {
    return artifact.ignoring(textOf(objectOf(source?.whole.spec).ignore))
  }

  #packageIn(artifact: Artifact, { spec }: ChartRequest): Promise<Package> {
    return this.#packages.get(JSON.stringify([artifact.key, spec]), () => packageIn(artifact, spec))
  }

  async #load({ request, walk }: PlannedRelease, mayFetch: boolean): Promise<Package> {
    const { spec, source, isOurs, obstacle } = request
    if (obstacle) throw obstacle
    const requireFetch = (): void => {
      if (!mayFetch) {
        throw new Failure({ message: 'The change does not touch it, so it is not fetched.' })
      }
    }
    const generation = listOf(spec.valuesFiles).length > 0 ? [GENERATION] : []
    if (!isOurs) requireFetch()
    if (source && (source.object.kind === 'HelmRepository' || !spec.chart)) {
      const key = JSON.stringify([contentOf(source), spec])
      return withSuffix(
        await this.#packages.get(key, () => this.#pull(source, request)),
        generation.join(),
      )
    }
    const artifact = await (source && !isOurs
      ? this.sources.filesOf(source)
      : this.#ownArtifact(request, walk))
    const chart = await this.#packageIn(artifact, request)
    if (chart.missing.length > 0) requireFetch()
    const key = JSON.stringify([chart.digest, chart.missing])
    const whole = await this.#packages.get(key, () => withDependencies(chart, this.sources))
    // A merge or a working tree has no commit yet.
    const revision = (artifact.id ?? '').slice(0, REVISION_DIGITS).padEnd(REVISION_DIGITS, '0')
    const revisions = request.reconcileStrategy === 'Revision' ? [revision] : []
    return withSuffix(whole, [...revisions, ...generation].join('.'))
  }

  async #pull(source: Applied, { spec, name, version = '*' }: ChartRequest): Promise<Package> {
    if (spec.chart) return packageOf(await this.sources.chartIn(source, name, version), spec)
    const { content, digest, tag = '' } = await this.sources.layerOf(source)
    const chart = await packageOf(content, spec)
    const [tagged, own] = [tag.replace('_', '+'), String(chart.metadata.version)].map(bareVersion)
    if (tagged && tagged !== own) {
      throw new FluxFailure({
        message: `The tag ${tag} holds the chart's version ${own}, and Flux needs the two to agree.`,
      })
    }
    return withSuffix(chart, digest.replace('sha256:', '').slice(0, REVISION_DIGITS))
  }

  async #outcomeOf(chart: Package, release: PlannedRelease): Promise<ChartOutcome> {
    const { applied, walk, files } = release
    const { origin, unknownVariables } = applied.object
    const spec = objectOf(applied.whole.spec)
    const installation = installationOf(applied, walk, chart, this.helm.templatesOf(chart).groups)
    const placeOf = (inChart: Place | undefined): Place | undefined => {
      const path = files && inChart && posix.join(files.path, inChart.path)
      return path && walk.artifact.typeOf(path) === 'file' ? { ...inChart, path } : origin
    }
    const fail =
      (isSure: boolean) =>
      (error: unknown): never => {
        const { problem, isSure: wasSure } = judge(error)
        const Kind = wasSure && isSure ? FluxFailure : Failure
        throw new Kind({ ...problem, file: placeOf(problem.file) })
      }
    const made = await this.helm.template(chart, installation).catch(fail(true))
    // A patch may be for an object that the chart makes only in the cluster.
    const all = await postRendered(made, spec, this.kustomize).catch(fail(!installation.isPartial))
    const skipsCrds =
      objectOf(spec.install).crds === 'Skip' || objectOf(spec.install).skipCRDs === true
    const isUpgradingCrds = (objectOf(spec.upgrade).crds ?? 'Skip') !== 'Skip'
    const objects = all
      .filter(({ isFromCrds }) => !isFromCrds || !skipsCrds || isUpgradingCrds)
      .map(({ content, template, ...marks }) => {
        const used = unknownVariables.length > 0 ? variablesIn(JSON.stringify(content)) : []
        return toApplied(content, {
          ...marks,
          origin: placeOf({ path: template }),
          unknownVariables: used.filter((name) => unknownVariables.includes(name)),
        }).object
      })
    const { namespace, isPartial } = installation
    if (!isPartial) return { outcome: 'rendered', namespace, objects }
    const used = new Set(made.map(({ template }) => template))
    const idleTemplates = [...this.helm.templatesOf(chart).texts]
      .filter(([path]) => !used.has(path))
      .map(([path, text]) => ({ path, text }))
    return { outcome: 'rendered', namespace, objects, isPartial, idleTemplates }
  }
}

function installationOf(
  release: Applied,
  walk: Walk,
  chart: Package,
  groups: readonly string[],
): Installation {
  const { name, namespace = '', unknownVariables } = release.object
  const spec = objectOf(release.whole.spec)
  const target = textOf(spec.targetNamespace)
  const releaseName = textOf(spec.releaseName) ?? (target ? `${target}-${name}` : name)
  if (dependsOn([releaseName, target ?? ''], unknownVariables)) {
    throw new Failure({
      message: 'Its name or namespace uses a variable whose value is in the cluster.',
    })
  }
  const values = valuesOfRelease(release, walk)
  const isUnchecked = [spec.install, spec.upgrade].some(
    (it) => objectOf(it).disableSchemaValidation,
  )
  return {
    ...values,
    name: shortened(releaseName),
    namespace: target ?? namespace,
    checksSchema: !values.isPartial && !isUnchecked,
    // With `kubeConfig`, the release is installed on another cluster.
    kubernetesVersion: spec.kubeConfig ? undefined : walk.configuration.kubernetesVersion,
    apis: [...SERVED_APIS, ...customApis(walk, chart, groups)],
  }
}

/** helm-controller's way to fit a name that it made into Helm's limit. */
function shortened(name: string): string {
  if (name.length <= MAX_RELEASE_NAME) return name
  return `${name.slice(0, 40)}-${createHash('sha256').update(name).digest('hex').slice(0, 12)}`
}

/** The APIs in these groups that the manifests or the chart's own `crds/` define. */
function customApis({ nodes }: Walk, { files }: Package, groups: readonly string[]): string[] {
  if (groups.length === 0) return []
  const own = [...files]
    .filter(
      ([path, file]) =>
        /(^|\/)crds\/.*\.(ya?ml|json)$/.test(path) &&
        !path.includes('templates/') &&
        groups.some((it) => file.includes(it)),
    )
    .flatMap(([, file]) => parseYaml(file.toString()).map(({ value }) => objectOf(value)))
  const declared = [...nodes.values()].flatMap(({ applied = [] }) =>
    applied.map(({ whole }) => whole),
  )
  return [...own, ...declared].flatMap(({ kind, spec }: JsonObject) => {
    const { group, names, versions } = objectOf(spec)
    if (kind !== 'CustomResourceDefinition' || !groups.includes(String(group))) return []
    return listOf(versions)
      .map(objectOf)
      .filter(({ served }) => served)
      .map(({ name }) => `${String(group)}/${String(name)}`)
      .flatMap((api) => [api, `${api}/${String(objectOf(names).kind)}`])
      .filter((api) => /^[\w./-]+$/.test(api))
  })
}
