import * as z from 'zod'
import {
  choice,
  fields,
  flag,
  InvalidValue,
  oneOrMore,
  matching,
  optionalFields,
  type Protect,
  scalar,
  settings,
  text,
  trimmed,
} from '../../config/validation/schemas.js'
import type { Secret } from '../../core/secret.js'
import type { Settings } from '../fields.js'
import type { Complain } from '../kind.js'
import { apiVersion, protectedSettings } from '../resource-fields.js'

/** Field names are ARM's. A field that is left out keeps its live value, and `null` removes it. */
export interface ExtensionSpec {
  readonly name: string
  readonly apiVersion?: string
  /** Needed only to create it. */
  readonly extensionType?: string
  /** Not a field of ARM's. A cluster that lacks the extension is left as it is. */
  readonly onlyIfInstalled?: boolean
  readonly autoUpgradeMinorVersion?: boolean
  readonly autoUpgradeMode?: 'none' | 'patch' | 'compatible'
  readonly version?: string | null
  readonly releaseTrain?: string
  readonly scope?: {
    readonly cluster?: { readonly releaseNamespace?: string }
    readonly namespace?: { readonly targetNamespace?: string }
  }
  /** From `extension-namespace` without `extension-scope`: the namespace of whichever scope applies. */
  readonly namespace?: string
  readonly configurationSettings?: Settings
  readonly configurationProtectedSettings?: Settings<Secret>
  readonly plan?: {
    readonly name: string
    readonly publisher: string
    readonly product: string
    readonly promotionCode?: string
    readonly version?: string
  }
  readonly identity?: { readonly type: 'SystemAssigned' | 'None' }
  readonly aksAssignedIdentity?: { readonly type: 'SystemAssigned' | 'UserAssigned' }
  readonly statuses?: readonly Readonly<Record<string, string>>[]
}

/** An extension as it is written. */
export type ExtensionEntry = Omit<ExtensionSpec, 'name'>

/** The first stable API version with each field that not every version has. */
export const FIELD_SINCE = { plan: '2022-11-01', autoUpgradeMode: '2025-03-01' } as const

const MAX_NAME_LENGTH = 253
const MAX_NAMESPACE_LENGTH = 63

export function extensionNameProblem(name: string): string | undefined {
  if (name.length <= MAX_NAME_LENGTH && /^[a-z0-9][a-z0-9.-]*$/i.test(name)) return undefined
  return `An extension's name must be at most ${MAX_NAME_LENGTH} letters, digits, hyphens and dots, starting with a letter or digit.`
}

/** Azure's API takes any text here, but Kubernetes cannot create such a namespace. */
const namespace = scalar((typed) => {
  const name = typed.trim()
  return name.length <= MAX_NAMESPACE_LENGTH && /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/.test(name)
    ? name
    : new InvalidValue(
        `An extension's namespace must be at most ${MAX_NAMESPACE_LENGTH} lower-case letters, digits and hyphens, with no dots, and with a letter or digit at each end.`,
      )
})

/** `{ type: SystemAssigned }`, or the type alone. */
function identity<const T extends string>(types: readonly T[]): z.ZodType<{ type: T }> {
  const type = choice(types)
  return z.union([
    type.transform((given) => ({ type: given })),
    fields({ type: type.describe('The kind of identity.') }),
  ])
}

function scopeSchema(): z.ZodType<ExtensionEntry['scope']> {
  return z.union([
    choice(['cluster', 'namespace']).transform((kind) => ({ [kind]: {} })),
    optionalFields({
      cluster: optionalFields({
        releaseNamespace: namespace.describe('Where the Helm release goes.'),
      }).describe('The extension serves the whole cluster.'),
      namespace: optionalFields({
        targetNamespace: namespace.describe('The namespace that it serves.'),
      }).describe('The extension serves one namespace.'),
    }),
  ])
}

function planSchema(): z.ZodType<ExtensionEntry['plan']> {
  return fields({
    name: trimmed.describe("The plan's id."),
    publisher: trimmed.describe("The publisher's id."),
    product: trimmed.describe("The offer's id."),
    promotionCode: trimmed.optional().describe('A code from the publisher.'),
    version: trimmed.optional().describe("The product's version."),
  })
}

function statusSchema(): z.ZodType<Record<string, string>> {
  return optionalFields({
    code: text.describe("The extension's own code."),
    displayStatus: text.describe('A short description.'),
    level: choice(['Error', 'Warning', 'Information']).describe('How grave it is.'),
    message: text.describe('The whole description.'),
    time: text.describe('When it was so, in ISO 8601.'),
  })
}

export function extensionSchema(protect: Protect): z.ZodType<ExtensionEntry> {
  return optionalFields({
    apiVersion,
    extensionType: matching(/^\S+$/, 'a type such as Microsoft.Dapr').describe(
      'Such as Microsoft.Dapr. Needed on create. A change replaces the extension.',
    ),
    onlyIfInstalled: flag.describe('Whether to leave out the clusters that do not have it.'),
    autoUpgradeMinorVersion: flag.describe(
      'Whether Azure upgrades it by itself. A version turns it off.',
    ),
    autoUpgradeMode: choice(['none', 'patch', 'compatible']).describe(
      'How far Azure upgrades it by itself, in place of autoUpgradeMinorVersion.',
    ),
    version: trimmed.nullable().describe('The version to pin. null removes the pin.'),
    releaseTrain: trimmed.describe('Such as Stable or Preview.'),
    scope: z.lazy(scopeSchema).describe('cluster or namespace. A change replaces the extension.'),
    namespace: namespace.describe('The release or target namespace, whichever the scope has.'),
    configurationSettings: settings.describe('Flat settings, sent as typed. null removes one.'),
    configurationProtectedSettings: protectedSettings(protect).describe(
      'Secret settings, as plain text. Give all of them or none. null removes one.',
    ),
    plan: z
      .lazy(planSchema)
      .describe('The plan of a marketplace offer. A change replaces the extension.'),
    identity: z
      .lazy(() => identity(['SystemAssigned', 'None']))
      .describe('System-assigned by default. Never sent to AKS.'),
    aksAssignedIdentity: z
      .lazy(() => identity(['SystemAssigned', 'UserAssigned']))
      .describe("The extension's identity on AKS."),
    statuses: oneOrMore(z.lazy(statusSchema)).describe('Sent on create, and never drift.'),
  })
}

function checkExtension(entry: ExtensionEntry, complain: Complain): void {
  const { version, autoUpgradeMinorVersion, autoUpgradeMode, scope = {} } = entry
  if (version && autoUpgradeMinorVersion) {
    complain(
      ['version'],
      'A version cannot be pinned while auto-upgrade is true. Leave one of them out.',
    )
  }
  if (version && autoUpgradeMode === 'compatible') {
    complain(['version'], 'A version needs the autoUpgradeMode none or patch.')
  }
  if (autoUpgradeMode && autoUpgradeMinorVersion === (autoUpgradeMode !== 'compatible')) {
    complain(['autoUpgradeMode'], 'This contradicts autoUpgradeMinorVersion. Leave that out.')
  }
  for (const [field, since] of Object.entries(FIELD_SINCE)) {
    if (!(field in entry) || !entry.apiVersion || entry.apiVersion >= since) continue
    complain(
      ['apiVersion'],
      `API version ${entry.apiVersion} has no ${field}, so Azure would drop it. Use ${since} or later, or leave apiVersion out.`,
    )
  }
  if (scope.cluster && scope.namespace) complain(['scope'], 'Give cluster or namespace, not both.')
  if (entry.namespace && (scope.cluster?.releaseNamespace ?? scope.namespace?.targetNamespace)) {
    complain(['namespace'], 'The namespace is also given in scope. Keep one.')
  }
}

export function toExtensionSpec(
  name: string,
  entry: ExtensionEntry,
  complain: Complain,
): ExtensionSpec {
  checkExtension(entry, complain)
  const { namespace: given, ...rest } = entry
  const spec = {
    name,
    ...(entry.autoUpgradeMode && { apiVersion: FIELD_SINCE.autoUpgradeMode }),
    ...rest,
    ...(entry.version && { autoUpgradeMinorVersion: false }),
  }
  if (given === undefined) return spec
  if (entry.scope?.cluster) return { ...spec, scope: { cluster: { releaseNamespace: given } } }
  if (entry.scope?.namespace) return { ...spec, scope: { namespace: { targetNamespace: given } } }
  return { ...spec, namespace: given }
}
