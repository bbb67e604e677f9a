import pLimit from 'p-limit'
import { type Clock, SECOND } from '../core/clock.js'
import type { SelectedCluster } from '../core/cluster.js'
import { Failure, Forbidden, ignoring } from '../core/problem.js'
import type { RunContext } from '../core/run-context.js'
import { input } from '../core/wording.js'
import { armFor } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { ownerOf } from '../kinds/flux/model/configuration.js'
import { API_VERSION } from '../kinds/resource.js'
import type { Arm } from '../services/azure/azure.js'
import type { GitHub } from '../services/github/github.js'
import { listOpenPullRequests, type PullRequest } from '../services/github/pull-requests.js'
import { parsePreviewOwner, type PreviewId, previewName } from './formats.js'

/** Previews belong to a repository's pull requests, so they need the run's context. */
export type PreviewServices = Services & { readonly run: RunContext }

export function previewServices({ run, ...others }: Services): PreviewServices {
  if (run) return { ...others, run }
  throw new Failure({ message: 'Previews need a GitHub workflow run, which names the repository.' })
}

export interface LivePreview {
  readonly id: PreviewId
  readonly namespace: string
  readonly cluster: SelectedCluster
  /** The head of the pull request that it was deployed for. */
  readonly commit: string
  /** When Azure last recorded a change to it. NaN if Azure does not say. */
  readonly changedAt: number
}

/** This repository's previews on one cluster. Each has both our mark and the name that the mark implies. */
export async function previewsOn(
  cluster: SelectedCluster,
  intent: Intent,
  services: PreviewServices,
): Promise<LivePreview[]> {
  const arm = armFor(intent, services)
  const configurations = await arm.listFlux(cluster, API_VERSION)
  // A mistyped cluster also lists nothing, and must not pass for a clean one.
  if (configurations.length === 0 && (await isMissing(arm, cluster))) {
    throw new Failure({
      object: `Cluster ${cluster.name}`,
      message: `There is no such ${cluster.type} resource in resource group ${cluster.resourceGroup}.`,
      remedy: `Check ${input('subscription-id')}, ${input('resource-group')}, ${input('cluster-name')} and ${input('cluster-type')}.`,
    })
  }
  return configurations.flatMap(({ name, properties, systemData }) => {
    const id = parsePreviewOwner(ownerOf(properties?.kustomizations) ?? '')
    if (id?.repositoryId !== services.run.repositoryId || previewName(id) !== name) return []
    const [first] = Object.values(properties?.kustomizations ?? {})
    const commit = first?.postBuild?.substitute?.COMMIT_SHA ?? ''
    const changedAt = Date.parse(systemData?.lastModifiedAt ?? '')
    return [{ id, namespace: properties?.namespace ?? name, cluster, commit, changedAt }]
  })
}

export async function previewsOnAll(
  clusters: readonly SelectedCluster[],
  intent: Intent,
  services: PreviewServices,
): Promise<LivePreview[]> {
  const limit = pLimit(intent.fleet.maxParallel)
  return (await limit.map(clusters, (cluster) => previewsOn(cluster, intent, services))).flat()
}

/** A role for Flux configurations alone may not read the cluster, and need not. */
async function isMissing(arm: Arm, cluster: SelectedCluster): Promise<boolean> {
  const reading = arm.getCluster(cluster).then((live) => live === undefined)
  return (await ignoring(reading, (failure) => failure instanceof Forbidden)) ?? false
}

/** At most 360 requests an hour, of the 1,000 that a repository's jobs share. */
const PAUSE_PER_PAGE = 10 * SECOND
const PAGE_SIZE = 100

type ByNumber = ReadonlyMap<number, PullRequest>

/** The repository's open pull requests. One listing answers everyone who was waiting when it began. */
export class OpenPullRequests {
  #next?: Promise<ByNumber>
  #nextAt = 0
  #listings = 0

  constructor(
    private readonly github: GitHub,
    private readonly clock: Clock,
  ) {}

  /** As they are at some moment after this call, so that a write never rests on an old listing. */
  fresh(): Promise<ByNumber> {
    return (this.#next ??= this.#list())
  }

  async #list(): Promise<ByNumber> {
    await this.clock.sleep(Math.max(0, this.#nextAt - this.clock.now()))
    this.#next = undefined
    const startedAt = this.clock.now()
    // The first listing finds what is due, and the second follows at once to confirm it.
    const pauseMs = this.#listings++ === 0 ? 0 : PAUSE_PER_PAGE
    this.#nextAt = startedAt + pauseMs
    const open = await listOpenPullRequests(this.github)
    this.#nextAt = startedAt + pauseMs * Math.max(1, Math.ceil(open.length / PAGE_SIZE))
    return new Map(open.map((pullRequest) => [pullRequest.number, pullRequest]))
  }
}
