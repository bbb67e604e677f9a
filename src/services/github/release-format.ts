import { createHash } from 'node:crypto'
import * as z from 'zod'
import type { Release } from '../../core/release.js'
import { STATUSES } from '../../core/status.js'

// A stored format: the `task` and the `payload` of a GitHub Deployment. Every later version of the
// action must read these. Add a new version beside this one, and never change it.

export const RELEASE_FORMAT_VERSION = 1

/** A larger fleet's record is found only by its selection. */
export const MAX_LISTED_CLUSTERS = 1000

const text = (limit: number): z.ZodString => z.string().max(limit)
const REVISION = z.string().regex(/^([0-9a-f]{40}|sha256:[0-9a-f]{64})$/)
const VARIABLES = z.record(z.string().regex(/^([\w.-]+\/)?[A-Za-z_]\w*$/), z.string())
const TIME = z.iso.datetime({ offset: true })

export const PAYLOAD = z.object({
  version: z.literal(RELEASE_FORMAT_VERSION),
  configuration: z.string(),
  /** Digests of how the clusters were selected, and of each one's id. */
  target: z.object({ selection: z.string(), clusters: z.array(z.string()) }),
  command: z.enum(['apply', 'rollback', 'resume', 'suspend']),
  status: z.enum(STATUSES),
  url: z.string(),
  commit: REVISION,
  variables: VARIABLES,
  withheld: z.array(text(400)),
  images: z.array(text(1000)),
  before: z.object({ commit: REVISION, variables: VARIABLES }).optional(),
  given: z
    .object({
      variables: z.record(z.string(), z.string()),
      substitute: z.record(z.string(), z.string().nullable()),
    })
    .optional(),
  isHold: z.boolean().optional(),
  followed: z
    .object({ branch: text(255), tag: text(255), semver: text(255) })
    .partial()
    .optional(),
  subject: text(200).optional(),
  reason: text(500).optional(),
  by: text(100).optional(),
  runUrl: z.url({ protocol: /^https?$/ }).optional(),
  at: TIME,
  writtenAt: TIME.optional(),
}) satisfies z.ZodType<Release>

export type Payload = z.infer<typeof PAYLOAD>

/** GitHub lists deployments by their task, which keeps previews and other tools' records apart. */
export function taskOf(configuration: string): string {
  return `azure-gitops:${configuration}`
}

export function shortDigest(value: string): string {
  return createHash('sha256').update(value).digest('hex').slice(0, 12)
}
