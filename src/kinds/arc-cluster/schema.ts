import { createPublicKey } from 'node:crypto'
import * as z from 'zod'
import {
  choice,
  fields,
  flag,
  InvalidValue,
  oneOrMore,
  matching,
  optionalFields,
  scalar,
  settings,
  trimmed,
} from '../../config/validation/schemas.js'
import type { ClusterRef } from '../../core/cluster.js'
import { armId, azureRegion, guid, RESOURCE_GROUP } from '../resource-fields.js'

// Each schema is built on first use, since most runs have no Arc cluster.

export type ConnectedClusterEntry = z.output<typeof connectedClusterSchema>
export type ProvisionedClusterEntry = z.output<typeof provisionedClusterSchema>

export interface ArcClusterSpec {
  readonly cluster: ClusterRef
  readonly apiVersion?: string
  readonly waitForConnection?: boolean
  /** ARM's body. What is left out keeps its live value, and `null` removes. */
  readonly body: {
    readonly location?: string
    readonly kind?: string
    readonly identity?: object
    readonly tags?: object | null
    readonly properties: {
      readonly agentPublicKeyCertificate?: string
      readonly [field: string]: unknown
    }
  }
}

/** The first stable version with every field of the config file. */
export const ARC_API_VERSION = '2024-01-01'

/** Editors suggest the known versions, and one that Azure publishes later is accepted too. */
const arcApiVersion = (): z.ZodType<string, string> =>
  z.union([
    scalar((typed) => {
      const version = typed.trim().toLowerCase()
      return /^\d{4}-\d\d-\d\d(-preview)?$/.test(version) && version >= ARC_API_VERSION
        ? version
        : new InvalidValue(
            `Must be ${ARC_API_VERSION} or later. Earlier versions lack fields such as kind and aadProfile, which Azure would drop.`,
          )
    }),
    choice([
      ARC_API_VERSION,
      '2024-02-01-preview',
      '2024-07-01-preview',
      '2024-12-01-preview',
      '2026-05-01',
    ]),
  ])

const arcFields = z.lazy(() =>
  z.object({
    resourceGroupName: matching(RESOURCE_GROUP, "a resource group's name").describe(
      'Defaults to the input resource-group.',
    ),
    location: azureRegion().describe('Needed to create it. A change replaces it.'),
    identity: fields({ type: choice(['SystemAssigned', 'None']) }).describe(
      'System-assigned by default. A change replaces the cluster.',
    ),
    tags: settings.nullable().describe('Merged into the live tags; null removes one.'),
    waitForConnection: flag.describe('Wait until the agents report Connected.'),
    apiVersion: arcApiVersion().describe(`${ARC_API_VERSION}, the default, or any later version.`),
  }),
)

export const connectedClusterSchema = z.lazy(() =>
  optionalFields({
    ...arcFields.unwrap().shape,
    agentPublicKeyCertificate: scalar(
      (typed) =>
        arcPublicKey(typed) ??
        new InvalidValue(
          "Must be the agents' RSA public key, as PEM or base64. Never give the private key.",
        ),
    ).describe(
      "The agents' RSA public key, as PEM or base64. Needed to create it. A change replaces it.",
    ),
    kind: choice(['ProvisionedCluster']).describe('A change replaces the cluster.'),
    aadProfile: optionalFields({
      enableAzureRBAC: flag.nullable(),
      adminGroupObjectIDs: oneOrMore(guid()).nullable(),
      tenantID: guid().nullable(),
    })
      .nullable()
      .describe('Sign-in to the cluster with Microsoft Entra ID.'),
    arcAgentProfile: optionalFields({
      desiredAgentVersion: trimmed.nullable(),
      agentAutoUpgrade: choice(['Enabled', 'Disabled'], {
        true: 'Enabled',
        false: 'Disabled',
      }),
    }).describe("The Arc agents' version and upgrades."),
    azureHybridBenefit: choice(['True', 'False', 'NotApplicable']).describe(
      'Whether Azure Hybrid Benefit is used.',
    ),
    distribution: trimmed.nullable().describe('The Kubernetes distribution, such as k3s.'),
    distributionVersion: trimmed.nullable().describe("The distribution's version."),
    infrastructure: trimmed.nullable().describe('What the cluster runs on, such as vsphere.'),
    privateLinkState: choice(['Enabled', 'Disabled']).describe('Whether it uses Private Link.'),
    privateLinkScopeResourceId: armId().nullable().describe('The Private Link scope.'),
    provisioningState: trimmed.describe('Accepted and ignored: Azure sets it.'),
  }),
)

export const provisionedClusterSchema = z.lazy(() =>
  optionalFields({
    ...arcFields.unwrap().shape,
    arcAgentAutoUpgradeEnabled: flag.describe('True by default.'),
    arcAgentDesiredVersion: trimmed.nullable().describe('The version of the Arc agents.'),
    azureActiveDirectory: optionalFields({
      azureRbacEnabled: flag,
      adminGroupObjectIds: oneOrMore(guid()).nullable(),
      tenantId: guid().nullable(),
    })
      .nullable()
      .describe('Sign-in to the cluster with Microsoft Entra ID.'),
  }),
)

const PEM = /-----BEGIN ([A-Z ]+)-----([^-]+)-----END/

/**
 * An RSA public key as Azure Arc wants it: PKCS#1 DER in base64. It takes PEM, base64 of DER, or
 * base64 of a PEM file, and gives nothing for anything else, a private key included.
 */
export function arcPublicKey(text: string): string | undefined {
  const [, typedLabel = '', encoded = text] =
    PEM.exec(text) ?? PEM.exec(Buffer.from(text, 'base64').toString()) ?? []
  if (typedLabel.includes('PRIVATE')) return undefined
  const der = Buffer.from(encoded, 'base64')
  const label = labelOf(der)
  const pem = `-----BEGIN ${label}-----\n${der.toString('base64')}\n-----END ${label}-----`
  try {
    return createPublicKey(pem).export({ type: 'pkcs1', format: 'der' }).toString('base64')
  } catch {
    return undefined
  }
}

/** The first field of the DER tells its form: an INTEGER, or the 13 bytes that name RSA. */
function labelOf(der: Buffer): string {
  const [tag, length] = der.subarray(2 + Math.max(0, (der[1] ?? 0) - 0x80))
  if (tag === 0x02) return 'RSA PUBLIC KEY'
  return length === 13 ? 'PUBLIC KEY' : 'CERTIFICATE'
}
