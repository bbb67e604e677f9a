import { Problems } from '../../../config/problems.js'
import { childOf } from '../../../config/tree.js'
import { flatBody, type Input, type Inputs, withInput } from '../../inputs.js'
import type { Draft } from '../../kind.js'
import { sourceKind } from './configuration.js'
import { SOURCE_BLOCKS, SOURCE_KINDS, type SourceKind } from '../model/configuration.js'

export const FLUX_INPUTS = {
  name: {},
  namespace: { field: 'namespace' },
  scope: { field: 'scope' },
  'source-kind': { field: 'sourceKind' },
  url: { sourceField: 'url' },
  branch: { sourceField: 'repositoryRef.branch' },
  tag: { sourceField: 'repositoryRef.tag' },
  semver: { sourceField: 'repositoryRef.semver' },
  commit: { sourceField: 'repositoryRef.commit' },
  'sync-interval': { sourceField: 'syncIntervalInSeconds', isDuration: true },
  suspend: { field: 'suspend' },
  kustomizations: { field: 'kustomizations', form: 'kustomizations' },
  path: { field: 'path' },
  prune: { field: 'prune' },
  substitute: { field: 'substitute', form: 'settings' },
  'substitute-secrets': { field: 'substituteSecrets', form: 'settings', isSecret: true },
  'https-user': { sourceField: 'httpsUser' },
  'https-key': { field: 'configurationProtectedSettings.httpsKey', isSecret: true },
  'ssh-private-key': { field: 'configurationProtectedSettings.sshPrivateKey', isSecret: true },
  'protected-settings': {
    field: 'configurationProtectedSettings',
    form: 'settings',
    isSecret: true,
  },
  'git-repository': { field: 'gitRepository', form: 'yaml' },
  bucket: { field: 'bucket', form: 'yaml' },
  'azure-blob': { field: 'azureBlob', form: 'yaml' },
  'oci-repository': { field: 'ociRepository', form: 'yaml' },
} satisfies Record<string, Input>

const ONLY_GIT = ['branch', 'commit', 'https-user']
const ONLY_GIT_AND_OCI = ['tag', 'semver']

/** The inputs that have no meaning for each kind of source. */
const UNFIT: Record<SourceKind, readonly string[]> = {
  GitRepository: [],
  Bucket: [...ONLY_GIT, ...ONLY_GIT_AND_OCI],
  AzureBlob: [...ONLY_GIT, ...ONLY_GIT_AND_OCI],
  OCIRepository: ONLY_GIT,
}

export interface FluxDraft extends Draft {
  /** Nothing says which kind the source is. It is checked as Git, and the live kind stays. */
  readonly isKindOpen?: boolean
}

/** A command that needs no resources, such as `list`, takes the other inputs without `name`. */
export function flatFlux(
  inputs: Inputs,
  problems: Problems,
  needsResources: boolean,
): FluxDraft | undefined {
  const missing = needsResources ? problems : new Problems()
  const given = flatBody('name', FLUX_INPUTS, inputs, problems, missing)
  if (!given) return undefined
  const url = inputs.get('url')?.value
  const implied = typeof url === 'string' && /^oci:/i.test(url) ? 'OCIRepository' : undefined
  const kind =
    SOURCE_KINDS.find((known) => childOf(given, SOURCE_BLOCKS[known])) ??
    sourceKind.safeParse(inputs.get('source-kind')?.value).data ??
    implied ??
    (ONLY_GIT.some((name) => inputs.has(name)) ? 'GitRepository' : undefined)
  const unfit = UNFIT[kind ?? 'GitRepository'].filter((name) => inputs.has(name))
  for (const name of unfit) problems.add(name, `Has no meaning for a source of the kind ${kind}.`)
  const block = SOURCE_BLOCKS[kind ?? 'GitRepository']
  let body = given
  for (const [name, { sourceField }] of Object.entries<Input>(FLUX_INPUTS)) {
    if (!sourceField || unfit.includes(name)) continue
    body = withInput(body, `${block}.${sourceField}`, name, inputs, problems)
  }
  return { name: inputs.get('name'), body, isKindOpen: !kind && !inputs.has('source-kind') }
}
