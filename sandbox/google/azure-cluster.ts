import { Refusal } from './refusal.js'

// The rules of the AzureCluster message, from the protos of gkemulticloud v1.

export type Message = Record<string, unknown>

const REQUIRED = [
  'azureRegion',
  'resourceGroupId',
  'networking.virtualNetworkId',
  'networking.podAddressCidrBlocks',
  'networking.serviceAddressCidrBlocks',
  'controlPlane.version',
  'controlPlane.sshConfig.authorizedKey',
  'authorization',
  'fleet.project',
]

const DEFAULTS = {
  'controlPlane.vmSize': 'Standard_DS2_v2',
  'controlPlane.rootVolume.sizeGib': 32,
  'controlPlane.mainVolume.sizeGib': 8,
}

const UPDATABLE = new Set(
  [
    'description',
    'annotations',
    'azureClient',
    'azure_services_authentication',
    'azure_services_authentication.tenant_id',
    'azure_services_authentication.application_id',
    'authorization.admin_users',
    'authorization.admin_groups',
    'control_plane.version',
    'control_plane.vm_size',
    'control_plane.root_volume.size_gib',
    'control_plane.ssh_config.authorized_key',
    'control_plane.proxy_config',
    'control_plane.proxy_config.resource_group_id',
    'control_plane.proxy_config.secret_id',
    'logging_config.component_config.enable_components',
    'monitoring_config.managed_prometheus_config.enabled',
  ].map(camelCase),
)

const COMPONENTS = 'loggingConfig.componentConfig.enableComponents'
const COMPONENT_NAMES = ['COMPONENT_UNSPECIFIED', 'SYSTEM_COMPONENTS', 'WORKLOADS']

type Numbering = (project: string) => string

export function created(body: Message, numberOf: Numbering): Message {
  const cluster = structuredClone(body)
  for (const [path, value] of Object.entries(DEFAULTS)) {
    write(cluster, path, read(cluster, path) ?? value)
  }
  return checked(cluster, numberOf)
}

/** A field that the mask names and the body lacks is cleared. One that it does not name is ignored. */
export function updated(live: Message, body: Message, mask: string, numberOf: Numbering): Message {
  if (!mask) throw new Refusal('INVALID_ARGUMENT', 'update_mask must name at least one field.')
  const cluster = structuredClone(live)
  for (const path of mask.split(',').map(camelCase)) {
    if (!UPDATABLE.has(path)) {
      throw new Refusal('INVALID_ARGUMENT', `The field ${path} cannot be updated.`)
    }
    write(cluster, path, read(body, path))
  }
  return checked(cluster, numberOf)
}

function checked(draft: Message, numberOf: Numbering): Message {
  const cluster = withoutEmpties(draft)
  const missing = REQUIRED.find((path) => read(cluster, path) === undefined)
  if (missing) throw new Refusal('INVALID_ARGUMENT', `The field ${missing} is required.`)
  if (!cluster.azureClient === !cluster.azureServicesAuthentication) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      'Exactly one of azure_client and azure_services_authentication is required.',
    )
  }
  if (Buffer.byteLength(String(cluster.description ?? '')) > 255) {
    throw new Refusal('INVALID_ARGUMENT', 'description is longer than 255 bytes.')
  }
  for (const path of ['azureClient', 'fleet.project']) {
    const name = read(cluster, path) as string | undefined
    if (name === undefined) continue
    const [collection, project, ...rest] = name.split('/')
    if (collection !== 'projects' || !project) {
      throw new Refusal('INVALID_ARGUMENT', `${path} must start with projects/.`)
    }
    write(cluster, path, [collection, numberOf(project), ...rest].join('/'))
  }
  const components = read(cluster, COMPONENTS) as (string | number)[] | undefined
  if (components) write(cluster, COMPONENTS, components.map(componentName))
  return cluster
}

/** JSON may give an enum by its name or its number. */
function componentName(component: string | number): string {
  const name = COMPONENT_NAMES.find((known, number) => component === known || component === number)
  if (!name) throw new Refusal('INVALID_ARGUMENT', `Invalid value at ${COMPONENTS}: ${component}`)
  return name
}

/** proto3 JSON leaves out false, empty text and empty lists. */
export function withoutEmpties(message: Message): Message {
  return Object.fromEntries(
    Object.entries(message)
      .map(([name, value]): [string, unknown] => {
        const isMap = name === 'annotations' || name === 'tags'
        return [name, isMessage(value) && !isMap ? withoutEmpties(value) : value]
      })
      .filter(([, value]) => value && (typeof value !== 'object' || Object.keys(value).length > 0)),
  )
}

function isMessage(value: unknown): value is Message {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function camelCase(path: string): string {
  return path.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())
}

function read(message: Message, path: string): unknown {
  return path
    .split('.')
    .reduce<unknown>((at, name) => (isMessage(at) ? at[name] : undefined), message)
}

function write(message: Message, path: string, value: unknown): void {
  const [name = '', ...rest] = path.split('.')
  if (rest.length === 0) message[name] = value
  else write((message[name] ??= {}) as Message, rest.join('.'), value)
}
