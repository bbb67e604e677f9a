import { isIPv4 } from 'node:net'
import * as z from 'zod'
import {
  choice,
  fields,
  flag,
  integer,
  InvalidValue,
  oneOrMore,
  matching,
  optionalFields,
  scalar,
  settings,
  text,
  textMap,
  trimmed,
} from '../../config/validation/schemas.js'
import { armId, azureRegion, guid } from '../resource-fields.js'
import type { GoogleSettings } from './google.js'

export type GkeAzureClusterEntry = z.output<typeof gkeAzureClusterSchema>

export interface GkeClusterSpec {
  /** As in the config file, where two regions may each have a cluster of one name. */
  readonly key: string
  readonly name: string
  /** `projects/{project}/locations/{location}` */
  readonly parent: string
  readonly google: GoogleSettings
  /** Google's AzureCluster. What is left out keeps its live value, and `null` removes. */
  readonly body: {
    readonly azureClient?: string | null
    readonly azureServicesAuthentication?: object | null
    readonly [field: string]: unknown
  }
}

const MAX_DESCRIPTION_BYTES = 255
const MAX_ANNOTATION_BYTES = 256 * 1024
const DNS_SUBDOMAIN =
  /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/
const ANNOTATION_NAME = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/

/** Built on first use, since most runs have no GKE cluster. */
export const gkeAzureClusterSchema = z.lazy(() => {
  const oneRange = oneOrMore(scalar(readCidr)).refine(
    (ranges) => ranges.length === 1,
    'Must be one range.',
  )
  const volume = optionalFields({ sizeGib: integer(1) }).optional()
  return fields({
    location: scalar((typed) => typed.trim().toLowerCase())
      .optional()
      .describe('The Google Cloud region, unless the name gives it.'),
    project: trimmed.optional().describe("The project's id or number. Defaults to fleet.project."),
    azureRegion: azureRegion().describe('The Azure region that the cluster runs in.'),
    resourceGroupId: armId().describe("The resource group for the cluster's resources."),
    client: matching(
      /^(projects\/[^/]+\/locations\/[^/]+\/azureClients\/)?[-a-z0-9]{1,63}$/,
      "an AzureClient's name",
    )
      .optional()
      .describe('The AzureClient that signs in to Azure.'),
    azureServicesAuthentication: fields({ tenantId: guid(), applicationId: guid() })
      .optional()
      .describe('Workload identity federation with Azure, in place of client.'),
    authorization: optionalFields({
      adminUsers: atMost(10, fields({ username: trimmed })).nullable(),
      adminGroups: atMost(10, fields({ group: trimmed })).nullable(),
    }).describe("The cluster's administrators."),
    controlPlane: fields({
      version: trimmed,
      sshConfig: fields({
        authorizedKey: matching(
          /^(ssh|ecdsa|sk)-\S+ +[A-Za-z0-9+/]+=*( .*)?$/,
          'an OpenSSH public key, such as ssh-rsa AAAA…',
        ),
      }),
      subnetId: armId().optional(),
      endpointSubnetId: armId().optional(),
      vmSize: trimmed.optional(),
      rootVolume: volume,
      mainVolume: volume,
      databaseEncryption: fields({ keyId: armId() }).optional(),
      configEncryption: fields({ keyId: armId(), publicKey: text.optional() }).optional(),
      proxyConfig: fields({ resourceGroupId: armId(), secretId: trimmed }).nullish(),
      replicaPlacements: atMost(
        3,
        fields({ subnetId: armId(), azureAvailabilityZone: trimmed }),
      ).optional(),
      tags: textMap.optional(),
    }).describe("The control plane's version and machines."),
    fleet: fields({
      project: scalar((typed) => {
        const [, project] = /^(?:projects\/)?([a-z0-9][-a-z0-9.:]*)$/.exec(typed.trim()) ?? []
        return project
          ? `projects/${project}`
          : new InvalidValue("Must be a project's number, bare or after projects/.")
      }),
    }).describe('The fleet that the cluster joins.'),
    networking: fields({
      virtualNetworkId: armId(),
      podAddressCidrBlocks: oneRange,
      serviceAddressCidrBlocks: oneRange,
      serviceLoadBalancerSubnetId: armId().optional(),
    }).describe('Cannot be changed later.'),
    annotations: settings
      .superRefine(checkAnnotations)
      .nullish()
      .describe('Merged into the live annotations; null removes one.'),
    description: scalar((typed) =>
      Buffer.byteLength(typed) <= MAX_DESCRIPTION_BYTES
        ? typed
        : new InvalidValue(`Must be at most ${MAX_DESCRIPTION_BYTES} bytes in UTF-8.`),
    )
      .nullish()
      .describe('At most 255 bytes.'),
    loggingConfig: fields({
      componentConfig: fields({
        enableComponents: oneOrMore(choice(['SYSTEM_COMPONENTS', 'WORKLOADS'])),
      }),
    })
      .optional()
      .describe('What is sent to Cloud Logging.'),
    monitoringConfig: fields({ managedPrometheusConfig: fields({ enabled: flag }) })
      .optional()
      .describe('Managed Service for Prometheus.'),
  })
})

/** Google answers with a project's number where it was given the id, and those cannot be compared. */
export function mayBeSameProject(a: string, b: string): boolean {
  return a === b || /^\d+$/.test(a) !== /^\d+$/.test(b)
}

function atMost<T extends z.ZodType>(max: number, item: T): z.ZodType<z.output<T>[]> {
  return oneOrMore(item).refine((items) => items.length <= max, `Must have at most ${max} entries.`)
}

function readCidr(typed: string): string | InvalidValue {
  const [, address = '', bits] = /^([\d.]+)\/(\d{1,2})$/.exec(typed.trim()) ?? []
  return isIPv4(address) && Number(bits) <= 32
    ? typed.trim()
    : new InvalidValue('Must be an IPv4 range in CIDR notation, such as 10.200.0.0/16.')
}

function checkAnnotations(
  annotations: Record<string, string | null>,
  context: z.RefinementCtx,
): void {
  for (const key of Object.keys(annotations)) {
    const slash = key.indexOf('/')
    const hasGoodPrefix = slash < 0 || DNS_SUBDOMAIN.test(key.slice(0, slash))
    if (hasGoodPrefix && ANNOTATION_NAME.test(key.slice(slash + 1))) continue
    context.addIssue({
      code: 'custom',
      path: [key],
      message:
        "An annotation's key is at most 63 letters, digits and inner hyphens, underscores and dots, " +
        'and may follow a DNS name and a slash.',
    })
  }
  if (Buffer.byteLength(Object.entries(annotations).flat().join('')) > MAX_ANNOTATION_BYTES) {
    context.addIssue({ code: 'custom', message: 'Keys and values must be at most 256 KiB in all.' })
  }
}
