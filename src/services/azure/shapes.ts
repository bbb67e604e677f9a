import * as z from 'zod'
import type { Shape } from '../http/answers.js'

// What decisions rest on in ARM's answers. A field is required where its absence would read as
// "no" or "done". Any other may be null or missing, and so may any item of a list inside a resource.

const text = z.string().nullish()
const flag = z.boolean().nullish()
const object = (fields: z.ZodRawShape = {}): z.ZodType => z.object(fields).nullish()
const listOf = (item: z.ZodType): z.ZodType => z.array(item).nullish()
const mapOf = (value: z.ZodType): z.ZodType => z.record(z.string(), value).nullish()

const anyObject = object()
const systemData = object({ createdAt: text, lastModifiedAt: text })

function resource(properties: z.ZodRawShape): z.ZodType {
  return z.object({
    name: z.string(),
    systemData,
    properties: z.object({ provisioningState: z.string(), ...properties }),
  })
}

function pageOf(item: z.ZodType): Shape {
  return z.object({ value: z.array(item), nextLink: text })
}

export const RESOURCE = resource({})

export const EXTENSION_SHAPE = resource({
  extensionType: z.string(),
  version: text,
  currentVersion: text,
  autoUpgradeMinorVersion: flag,
  scope: anyObject,
  configurationSettings: anyObject,
  configurationProtectedSettings: anyObject,
  statuses: listOf(anyObject),
})

const source = object({ url: text, repositoryRef: object({ branch: text, commit: text }) })

export const FLUX_SHAPE = resource({
  sourceKind: z.string(),
  namespace: text,
  suspend: flag,
  gitRepository: source,
  ociRepository: source,
  bucket: source,
  azureBlob: source,
  kustomizations: mapOf(
    object({
      path: text,
      prune: flag,
      dependsOn: listOf(text),
      postBuild: object({ substitute: anyObject, substituteFrom: listOf(anyObject) }),
    }),
  ),
  configurationProtectedSettings: anyObject,
  sourceSyncedCommitId: text,
  statuses: listOf(
    object({
      kind: text,
      name: text,
      appliedBy: anyObject,
      statusConditions: listOf(object({ type: text, status: text, reason: text, message: text })),
    }),
  ),
})

export const EXTENSIONS_PAGE = pageOf(EXTENSION_SHAPE)
export const FLUX_PAGE = pageOf(FLUX_SHAPE)

export const OPERATION = z.object({ status: z.string().min(1), error: z.unknown().optional() })

export const GRAPH_PAGE = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      location: z.string().optional(),
      // The query selects by tags, so a row without this column is an error, not an untagged cluster.
      tags: z.record(z.string(), z.string().nullable()).nullable(),
    }),
  ),
  resultTruncated: z.unknown().optional(),
  $skipToken: text,
})
