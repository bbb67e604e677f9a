import { createHash } from 'node:crypto'
import { clusterId } from '../core/cluster.js'
import type { Selection } from '../engine/intent.js'

// Stored formats: they outlive the run, in Azure and on GitHub, and every later release must find
// what an earlier one left. Add a new format beside an old one; never change one.

const MAX_NAME_LENGTH = 30
const OWNER = /^(\d+)\/([^/]+)\/([1-9]\d*)$/
const HEAD_LINE = /^<!-- head:(\w+) -->/m

/** One service on one pull request. A repository's id survives a rename, which its name does not. */
export interface PreviewId {
  readonly repositoryId: string
  /** The `name` input. */
  readonly service: string
  readonly pullRequest: number
}

/** Names the Flux configuration, the GitHub environment and, by default, the namespace. */
export function previewName({ service, pullRequest }: PreviewId): string {
  const ending = `-pr-${pullRequest}`
  const whole = service + ending
  // A namespace and a host name's label can hold no dot.
  if (whole.length <= MAX_NAME_LENGTH && !service.includes('.')) return whole
  const hashedEnding = `-${digest(service, 6)}${ending}`
  const start = service.replaceAll('.', '-').slice(0, MAX_NAME_LENGTH - hashedEnding.length)
  return start.replace(/-+$/, '') + hashedEnding
}

/** The value of `PREVIEW_OWNER`. */
export function previewOwner({ repositoryId, service, pullRequest }: PreviewId): string {
  return `${repositoryId}/${service}/${pullRequest}`
}

export function parsePreviewOwner(owner: string): PreviewId | undefined {
  const [, repositoryId, service, number] = OWNER.exec(owner) ?? []
  return repositoryId && service
    ? { repositoryId, service, pullRequest: Number(number) }
    : undefined
}

/** The first line of a preview's comment. It is hashed, since `--` in a name would end the HTML comment. */
export function previewMarker({ service }: PreviewId): string {
  return `<!-- azure-gitops-action:preview:${digest(service, 16)} -->`
}

/** The second line of a preview's comment: the head of the pull request that it is about. */
export function headLine(commit: string): string {
  return `<!-- head:${commit} -->`
}

export function announcedCommit(comment: string): string | undefined {
  return HEAD_LINE.exec(comment)?.[1]
}

/** The last line of a comment that an app's own token wrote. A copy by another app names the wrong one. */
export function authorLine(login: string): string {
  return `<!-- author:${login} -->`
}

/** The first line of the comment that `plan` and `apply` share for one subject on one selection. */
export function targetMarker(selection: Selection, subject: string): string {
  const clusters =
    selection.by === 'id'
      ? selection.clusters.map(clusterId)
      : [
          ...selection.subscriptionIds,
          ...Object.entries(selection.tags).map((tag) => tag.join('=')),
        ]
  const target = [...clusters.map((part) => part.toLowerCase()).sort(), subject].join('\n')
  return `<!-- azure-gitops-action:target:${digest(target, 16)} -->`
}

function digest(text: string, length: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length)
}
