import * as z from 'zod'
import { SECOND } from '../core/clock.js'
import { gitHubRepository } from '../core/git-url.js'
import type { Report, ResourceReport } from '../core/report.js'
import type { Secret } from '../core/secret.js'
import type { Services } from '../engine/job.js'
import { entriesOf, isChanged, pinChangeOf, textOutput } from '../report/entries.js'
import { oneLine } from '../report/text.js'

/** A fleet whose clusters ran many commits gets links for all, and subjects for these few. */
const MAX_LOOKUPS = 4
/** The run is over by now, and a subject is not worth a long wait or a second try. */
const LOOKUP_TIMEOUT = 2 * SECOND
const MAX_LOGGED_SUBJECT = 200

const COMMIT_ID = /^[0-9a-f]{40}$/
const COMMIT = z.object({ message: z.string() })

interface Mention {
  readonly id: string
  /** `owner/name` */
  readonly repository: string
  /** Whether the run moves the cluster to it or from it. Only then is GitHub asked. */
  readonly isMoved: boolean
}

/** The Report, with a link for each commit that it names and, where known, the subject. It never fails. */
export async function withCommits(
  report: Report,
  services: Services,
  token: Secret | undefined,
): Promise<Report> {
  const { run, log, redactor } = services
  if (!run) return report
  const mentions = entriesOf(report).flatMap(({ resource }) =>
    mentionsIn(report, resource, new URL(run.serverUrl).hostname),
  )
  const moved = new Set(mentions.filter(({ isMoved }) => isMoved).map(({ id }) => id))
  const wanted =
    !run.apiUrl || report.status === 'cancelled' ? [] : [...moved].slice(0, MAX_LOOKUPS)
  const repositories = new Map(mentions.map(({ id, repository }) => [id, repository]))
  const commits = await Promise.all(
    [...repositories].map(async ([id, repository]) => {
      const known = id === run.commit ? run.commitMessage : undefined
      const path = `/repos/${repository}/git/commits/${id}`
      const message =
        known ?? (wanted.includes(id) ? await messageAt(run.apiUrl + path, services, token) : '')
      // Redacted while it is whole, since a secret that is cut would no longer be recognised.
      const subject = redactor.text(message).trim().split('\n', 1)[0] || undefined
      return [id, { url: `${run.serverUrl}/${repository}/commit/${id}`, subject }] as const
    }),
  )
  for (const [id, { url, subject }] of commits) {
    if (!subject || !wanted.includes(id)) continue
    log.info(`Commit ${id.slice(0, 7)} is "${oneLine(subject, MAX_LOGGED_SUBJECT)}": ${url}`)
  }
  return { ...report, commits: Object.fromEntries(commits) }
}

function mentionsIn(report: Report, resource: ResourceReport, hostname: string): Mention[] {
  const { action, fields } = resource.change
  const newUrl = fields.find(({ path }) => path === 'gitRepository.url')
  // After a move to another repository, nothing says which of the two holds a commit.
  if (action === 'delete' || newUrl?.before) return []
  const repository = gitHubRepository(
    String(newUrl?.after ?? textOutput(resource, 'sourceUrl')),
    hostname,
  )
  if (!repository) return []
  const pin = pinChangeOf(resource)
  const applied = textOutput(resource, 'appliedRevision')
  const previous = textOutput(resource, 'previousRevision')
  // A preview's comment names its head alone.
  const ids = report.preview
    ? [report.preview.commit]
    : [pin?.after, applied, pin?.before, previous]
  const isMoved = isChanged(report, resource) && (pin !== undefined || applied !== previous)
  return ids.flatMap((id) => (id && COMMIT_ID.test(id) ? { id, repository, isMoved } : []))
}

/** One try, and no message if that goes wrong. */
async function messageAt(
  url: string,
  { transport }: Services,
  token: Secret | undefined,
): Promise<string> {
  const headers = {
    accept: 'application/vnd.github+json',
    'user-agent': 'azure-gitops-action',
    ...(token && { authorization: `token ${token.reveal()}` }),
  }
  const answer = await transport
    .send({ method: 'GET', url, headers }, LOOKUP_TIMEOUT, 'GitHub')
    .catch(() => undefined)
  return (answer?.status === 200 && COMMIT.safeParse(answer.parsedBody).data?.message) || ''
}
