import * as z from 'zod'
import {
  choice,
  fields,
  flag,
  InvalidValue,
  oneOrMore,
  mapOf,
  optionalFields,
  type Protect,
  scalar,
  seconds,
  secret,
  settings,
  text,
  trimmed,
} from '../../../config/validation/schemas.js'
import { SECOND } from '../../../core/clock.js'
import { apiVersion, protectedSettings } from '../../resource-fields.js'
import { namespaceProblem } from './names.js'
import {
  azureBlobSchema,
  bucketSchema,
  gitRepositorySchema,
  ociRepositorySchema,
} from './sources.js'
import {
  type FluxSpec,
  type Kustomization,
  type Source,
  SOURCE_BLOCKS,
  SOURCE_KINDS,
  type SourceKind,
} from '../model/configuration.js'

/** A Flux configuration as it is written. */
export interface FluxEntry
  extends
    Omit<
      FluxSpec,
      'name' | 'source' | 'dependsOn' | 'waitForReconciliation' | 'reconciliationWaitMs' | 'owner'
    >,
    Partial<Record<(typeof SOURCE_BLOCKS)[SourceKind], Source>> {
  readonly dependsOn?: readonly string[]
  readonly waitForReconciliation?: boolean
  readonly reconciliationWaitDuration?: number
  readonly kustomizations?: Readonly<Record<string, Kustomization & { name?: string }>>
}

/** The inputs that stand in for a configuration's own fields. */
export interface FluxDefaults {
  readonly revision?: string
  readonly 'wait-for-reconciliation'?: boolean
  readonly 'reconciliation-wait-duration'?: number
}

export const sourceKind = choice(SOURCE_KINDS, {
  git: 'GitRepository',
  azblob: 'AzureBlob',
  oci: 'OCIRepository',
})

/** Also as Flux prints it: `main@sha1:…`, `main/…` or `latest@sha256:…`. */
export const revision = scalar((typed) => {
  const bare = typed
    .trim()
    .toLowerCase()
    .replace(/^.*[@/]/, '')
    .replace(/^sha1:/, '')
  if (/^(?:any|[0-9a-f]{7,64}|sha256:[0-9a-f]{64})$/.test(bare)) return bare
  return new InvalidValue(
    'Must be a commit of 7 or more hexadecimal digits, a sha256: digest, or any.',
  )
})

const namespace = scalar((typed) => {
  const problem = namespaceProblem(typed.trim())
  return problem === undefined ? typed.trim() : new InvalidValue(problem)
})

const path = scalar((typed) => {
  const folder = typed.trim()
  if (folder.includes('\\')) return new InvalidValue('Must use / between folders, not \\.')
  if (folder.includes('\n')) {
    return new InvalidValue('Must be one folder. Several need kustomizations.')
  }
  if (/(?:^|\/)kustomization\.ya?ml$/.test(folder)) {
    return new InvalidValue('Must be the folder, not the kustomization.yaml in it.')
  }
  return folder
})

function withLineBreaks(value: string): string | undefined {
  return value.includes('\n')
    ? "Must be one line, since Flux removes a variable's line breaks. Give it in base64, and use it under a Secret's data."
    : undefined
}

/** Each item may be several names, as az's `a,b` is. */
function names(): z.ZodType<string[]> {
  return oneOrMore(text).transform((items) => [
    ...new Set(items.flatMap((item) => item.split(/[\s,]+/)).filter(Boolean)),
  ])
}

function kustomizationSchema(): z.ZodType<Kustomization & { name?: string }> {
  // Each entry is whole, so a variable that is null is simply not there.
  const variables = settings.transform((given) =>
    Object.fromEntries(
      Object.entries(given).filter((entry): entry is [string, string] => entry[1] !== null),
    ),
  )
  return optionalFields({
    name: trimmed.describe('The same as its key. Azure shows it, so it is accepted.'),
    path: path.describe('The folder of the source to apply. The default is its root.'),
    dependsOn: names().describe(
      'The kustomizations of this configuration that must be ready first.',
    ),
    prune: flag.describe('Whether to delete objects that leave the source. False by default.'),
    force: flag.describe(
      'Whether to recreate objects whose immutable fields change. False by default.',
    ),
    wait: flag.describe('Whether Flux checks the health of what it applied. True by default.'),
    syncIntervalInSeconds: seconds().describe('How often Flux applies it again.'),
    retryIntervalInSeconds: seconds().describe('How soon Flux tries again after a failure.'),
    timeoutInSeconds: seconds().describe('How long applying and health checks may take.'),
    postBuild: optionalFields({
      substitute: variables.describe('The values of ${NAME} in the manifests.'),
      substituteFrom: oneOrMore(
        fields({
          kind: choice(['ConfigMap', 'Secret']).describe('The kind of object.'),
          name: trimmed.describe("Its name, in the configuration's namespace."),
          optional: flag.optional().describe('Whether it may be missing.'),
        }),
      ).describe('Objects in the cluster that hold more variables.'),
    }).describe('Variables that Flux fills in after the build.'),
  })
}

/** The larger parts are built only if a run uses them. */
export function fluxSchema(protect: Protect): z.ZodType<FluxEntry> {
  return optionalFields({
    apiVersion,
    namespace: namespace.describe(
      "Where Flux's objects go. On create, the configuration's name. A change replaces the configuration.",
    ),
    scope: choice(['cluster', 'namespace']).describe(
      'What Flux may change. A change replaces the configuration.',
    ),
    suspend: flag.describe('Whether Flux stops fetching and applying.'),
    sourceKind: sourceKind.describe('The kind of source. Its block implies it.'),
    gitRepository: z.lazy(() => gitRepositorySchema(protect)).describe('A Git source.'),
    bucket: z.lazy(() => bucketSchema(protect)).describe('An S3 bucket as the source.'),
    azureBlob: z
      .lazy(() => azureBlobSchema(protect))
      .describe('An Azure Blob container as the source.'),
    ociRepository: z
      .lazy(() => ociRepositorySchema(protect))
      .describe('An OCI artifact as the source.'),
    kustomizations: mapOf(z.lazy(kustomizationSchema))
      .refine((given) => Object.keys(given).length > 0, 'Azure needs at least one kustomization.')
      .describe('The whole set, by name. One that is left out is removed.'),
    path: path.describe('The path of the one live kustomization, in place of kustomizations.'),
    prune: flag.describe('Whether the one live kustomization prunes, in place of kustomizations.'),
    substitute: settings.describe(
      'postBuild variables to merge into every kustomization. null removes one.',
    ),
    substituteSecrets: mapOf(secret(protect, withLineBreaks).nullable()).describe(
      'Secret postBuild variables for every kustomization, sent as protected settings. null removes one.',
    ),
    configurationProtectedSettings: protectedSettings(protect).describe(
      'Secrets as plain text, such as httpsKey, sshPrivateKey or bucketSecretKey. null removes one.',
    ),
    dependsOn: names().describe('The configurations of this run that must be ready first.'),
    revision: revision.describe('The commit or digest to wait for, or any.'),
    waitForReconciliation: flag.describe(
      'Whether to wait until the cluster runs the change. True by default.',
    ),
    reconciliationWaitDuration: seconds().describe('How long to wait for that.'),
  })
}

export function toFluxSpec(name: string, entry: FluxEntry, defaults: FluxDefaults): FluxSpec {
  const {
    gitRepository,
    bucket,
    azureBlob,
    ociRepository,
    kustomizations,
    reconciliationWaitDuration,
    ...rest
  } = entry
  const kind = entry.sourceKind ?? SOURCE_KINDS.find((known) => entry[SOURCE_BLOCKS[known]])
  const wait = reconciliationWaitDuration ?? defaults['reconciliation-wait-duration']
  const expected = entry.revision ?? defaults.revision
  return {
    name,
    ...rest,
    ...(kind && { sourceKind: kind }),
    source: gitRepository ?? bucket ?? azureBlob ?? ociRepository ?? {},
    ...(kustomizations && {
      kustomizations: Object.fromEntries(
        Object.entries(kustomizations).map(([key, { name, ...kustomization }]) => [
          key,
          kustomization,
        ]),
      ),
    }),
    dependsOn: entry.dependsOn ?? [],
    ...(expected && { revision: expected }),
    waitForReconciliation:
      entry.waitForReconciliation ?? defaults['wait-for-reconciliation'] ?? true,
    ...(wait && { reconciliationWaitMs: wait * SECOND }),
  }
}
