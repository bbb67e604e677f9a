import { isDeepStrictEqual } from 'node:util'
import { SECOND } from '../core/clock.js'
import { clusterId } from '../core/cluster.js'
import { problemOf } from '../core/problem.js'
import type { Release, ReleaseDraft, Releases } from '../core/release.js'
import type { Report, ResourceReport } from '../core/report.js'
import { holdsSecret } from '../core/secret-names.js'
import { isRed, type Status, worstOf } from '../core/status.js'
import { selectClusters } from '../engine/fleet/selection.js'
import type { Intent, Selection } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { FLUX } from '../kinds/flux/model/configuration.js'
import { variableName } from '../kinds/flux/model/release.js'
import { parseRevision } from '../kinds/flux/model/revision.js'
import { textOutput } from '../report/entries.js'
import { clip } from '../report/text.js'
import { lazy } from '../services/cache.js'
import { shortDigest } from '../services/github/release-format.js'
import { ReleaseRecords } from '../services/github/releases.js'

const RECORDING_TIME = 60 * SECOND
/** The runner kills a cancelled step after a few seconds, and its summary is still to come. */
const RECORDING_TIME_IF_CANCELLED = 2 * SECOND
const MAX_VALUE_LENGTH = 2000

/** Reads the records of this run's clusters, and adds the run's own when it has ended. */
export class ReleaseLog implements Releases {
  readonly #records: ReleaseRecords
  /** The same for all records of the run. */
  #endedAt = ''
  readonly #drafts = new Map<string, ReleaseDraft>()

  constructor(
    private readonly intent: Intent,
    private readonly services: Services,
  ) {
    const { selection, environment = environmentOf(selection) } = intent
    this.#records = new ReleaseRecords(services.github, services.run, {
      environment,
      selection: selectionText(selection),
      clusterIds: lazy(async () => (await selectClusters(intent, services)).map(clusterId)),
    })
  }

  of(
    name: string,
    isEnough = (records: readonly Release[]) => records.length > 0,
  ): Promise<Release[]> {
    return this.#records.read(name, isEnough)
  }

  /** A fleet's release has the variables on which its clusters agree. */
  note(name: string, draft: ReleaseDraft): void {
    const first = this.#drafts.get(name) ?? draft
    const shared = Object.entries(first.variables).filter(
      ([key, it]) => draft.variables[key] === it,
    )
    const replacesAnother = ({ before, commit }: ReleaseDraft): boolean =>
      before !== undefined && (before.commit !== commit || Object.keys(before.variables).length > 0)
    const telling = !replacesAnother(first) && replacesAnother(draft) ? draft : first
    this.#drafts.set(name, { ...telling, variables: Object.fromEntries(shared) })
  }

  /** No run fails for its record. */
  async record(report: Report): Promise<void> {
    const { github, log } = this.services
    if (report.isPlan || this.#drafts.size === 0) return
    this.#endedAt = new Date(github.clock.now()).toISOString()
    const limitMs = report.status === 'cancelled' ? RECORDING_TIME_IF_CANCELLED : RECORDING_TIME
    const recordAll = async (): Promise<void> => {
      for (const [name, draft] of this.#drafts) await this.#recordOne(name, draft, report)
    }
    await github.clock.limit(limitMs, recordAll).catch((error: unknown) => {
      const { message, remedy } = problemOf(error)
      const text = `This run is not on record, for history and rollbacks. ${message}`
      if (this.intent.reason) log.warn({ message: `${text} Nobody will see its reason.`, remedy })
      else log.info(`${text} ${remedy ?? ''}`.trim())
    })
  }

  async #recordOne(name: string, draft: ReleaseDraft, report: Report): Promise<void> {
    const resources = report.clusters.flatMap((cluster) =>
      cluster.resources.filter((each) => each.kind === FLUX.key && each.name === name),
    )
    const release = this.#releaseOf(name, draft, report, resources)
    if (!release) return
    const isNews =
      resources.some(({ wasWritten }) => wasWritten) ||
      (release.reason && release.isHold && !isRed(release.status)) ||
      (await this.#isOtherVerdict(name, draft, release, resources))
    if (isNews) {
      await this.#records.write(
        name,
        release,
        report.clusters.map(({ id }) => id),
      )
    }
  }

  /** With nothing written, Flux may have followed its ref, or a rerun may see a failure mended. */
  async #isOtherVerdict(
    name: string,
    draft: ReleaseDraft,
    release: Release,
    resources: readonly ResourceReport[],
  ): Promise<boolean> {
    const wasJudged = resources.some(({ objects }) => objects.length > 0)
    const mayDiffer = !draft.commit || this.services.run?.isRerun
    if (!wasJudged || !mayDiffer || draft.command !== 'apply') return false
    const [latest] = await this.of(name)
    const essence = (it?: Release): unknown => [it?.commit, it?.status, it?.variables]
    return !isDeepStrictEqual(essence(latest), essence(release))
  }

  #releaseOf(
    name: string,
    draft: ReleaseDraft,
    report: Report,
    resources: readonly ResourceReport[],
  ): Release | undefined {
    const { run, redactor } = this.services
    const commit = draft.commit ?? resources.map(judgedRevision).find(Boolean)
    if (!commit) return undefined
    const isPlain = (flat: string): boolean => {
      const value = draft.variables[flat]
      if (value === undefined || value.length > MAX_VALUE_LENGTH) return false
      return !holdsSecret(variableName(flat), value) && redactor.text(value) === value
    }
    const plain = (variables: ReleaseDraft['variables']): ReleaseDraft['variables'] =>
      Object.fromEntries(Object.entries(variables).filter(([flat]) => isPlain(flat)))
    const secrets = Object.keys(draft.variables).filter((flat) => !isPlain(flat))
    const shown = <T extends string | null>(
      map: Readonly<Record<string, T>>,
      isPartOfSecret: (value: string) => boolean = () => false,
    ): Record<string, T> =>
      Object.fromEntries(
        Object.entries(map).filter(
          ([key, value]) =>
            !value ||
            !(holdsSecret(key, value) || redactor.text(value) !== value || isPartOfSecret(value)),
        ),
      )
    // A placeholder may have put one of the input `variables` into a secret.
    const isPartOfSecret = (value: string): boolean =>
      secrets.some((flat) => draft.variables[flat]?.includes(value))
    const given = draft.command === 'apply' ? this.intent.release : draft.given
    const checks = (report.manifests ?? []).filter(({ configuration }) => configuration === name)
    const images = [...new Set(checks[0]?.check.images)]
    const subject = report.commits?.[commit]?.subject
    const { reason } = this.intent
    const status = statusOf(report, resources)
    return {
      ...draft,
      commit,
      status,
      variables: plain(draft.variables),
      withheld: secrets,
      given: given && {
        variables: shown(given.variables, isPartOfSecret),
        substitute: shown(given.substitute),
      },
      before: draft.before && { ...draft.before, variables: plain(draft.before.variables) },
      // A rollback suspends Flux only once it is healthy.
      isHold: (draft.isHold && (draft.command !== 'rollback' || !isRed(status))) || undefined,
      images: images.map((image) => clip(redactor.text(image), 1000)),
      subject: subject && clip(subject, 200),
      reason: reason && redactor.text(reason),
      by: run?.actor,
      runUrl: run?.runUrl || undefined,
      at: this.#endedAt,
      writtenAt: lastWrite(resources),
    }
  }
}

/** A rollout that stopped short has not released anything to the whole fleet. */
function statusOf({ clusters }: Report, resources: readonly ResourceReport[]): Status {
  const isPartial = clusters.some(
    ({ status, problem }) => status === 'skipped' && problem?.reason === 'NotStarted',
  )
  const status = worstOf(resources.map((each) => each.status))
  return isPartial && !isRed(status) ? 'failed' : status
}

function judgedRevision(resource: ResourceReport): string | undefined {
  const fetched = parseRevision(textOutput(resource, 'sourceSyncedCommitId'))?.id
  return isRed(resource.status) ? fetched : textOutput(resource, 'appliedRevision') || fetched
}

function lastWrite(resources: readonly ResourceReport[]): string | undefined {
  const times = resources.map(({ outputs }) => {
    const { lastModifiedAt = '' } = (outputs.systemData ?? {}) as { lastModifiedAt?: string }
    return Date.parse(lastModifiedAt) || 0
  })
  const latest = times.reduce((a, b) => Math.max(a, b), 0)
  return latest > 0 ? new Date(latest).toISOString() : undefined
}

function selectionText(selection: Selection): string {
  const parts =
    selection.by === 'id'
      ? selection.clusters.map(clusterId)
      : [
          ...selection.subscriptionIds,
          ...Object.entries(selection.tags).map((tag) => tag.join('=')),
        ]
  return parts
    .map((part) => part.toLowerCase())
    .sort()
    .join('\n')
}

/** For a step that names no environment. */
function environmentOf(selection: Selection): string {
  if (selection.by === 'tags') {
    return clip(
      Object.entries(selection.tags)
        .map((tag) => tag.join('='))
        .join(' '),
      255,
    )
  }
  const [first, second] = selection.clusters
  return first && !second ? first.name : `fleet-${shortDigest(selectionText(selection))}`
}
