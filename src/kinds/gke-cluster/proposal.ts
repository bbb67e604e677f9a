import { type FieldChange, pathsOf } from '../../core/change.js'
import { Failure } from '../../core/problem.js'
import { compact, diff, type Fields, isAlike, overlay } from '../fields.js'
import type { WireGkeCluster } from './google.js'
import { type GkeClusterSpec, mayBeSameProject } from './schema.js'

/** The paths that an updateMask may hold, in Google's own mixed spelling. */
const UPDATABLE = [
  'description',
  'annotations',
  'azureClient',
  'azure_services_authentication',
  'authorization.admin_users',
  'authorization.admin_groups',
  'control_plane.version',
  'control_plane.vm_size',
  'control_plane.root_volume.size_gib',
  'control_plane.ssh_config.authorized_key',
  'control_plane.proxy_config',
  'logging_config.component_config.enable_components',
  'monitoring_config.managed_prometheus_config.enabled',
]
/** Free text, where letter case counts. The rest are ids, enums and numbers. */
const EXACT = /^(description|annotations\.|controlPlane\.tags\.)/
const KEYS = /^controlPlane\.(sshConfig\.authorizedKey|configEncryption\.publicKey)$/
const NAMES = /^(azureClient|fleet\.project)$/

export function creation({ body }: GkeClusterSpec): Fields {
  if (!body.azureClient && !body.azureServicesAuthentication) {
    throw new Failure({
      message:
        'The cluster does not exist, and creating it needs client or azureServicesAuthentication.',
    })
  }
  return compact(body)
}

export function gkeDifferences({ body }: GkeClusterSpec, live: WireGkeCluster): FieldChange[] {
  return diff(compact(live), overlay(live, body)).filter((field) => !isSame(field))
}

/** Throws if a field cannot be updated, since re-creating a cluster would lose all that it runs. */
export function update(
  spec: GkeClusterSpec,
  live: WireGkeCluster,
  fields: readonly FieldChange[],
): { updateMask: string; body: object } {
  const paths = pathsOf(fields)
  const fixed = paths.filter((path) => !maskOf(path))
  if (fixed.length > 0) {
    throw new Failure({
      message: `Google cannot update ${fixed.join(', ')}.`,
      remedy: 'Put the live value back, or create a cluster under another name.',
    })
  }
  const desired = overlay(live, spec.body)
  const sections = paths.map((path) => path.replace(/\..*/s, ''))
  return {
    updateMask: [...new Set(paths.map(maskOf))].join(','),
    body: { ...Object.fromEntries(sections.map((name) => [name, desired[name]])), etag: live.etag },
  }
}

function maskOf(path: string): string | undefined {
  return UPDATABLE.find((mask) => {
    const inCamelCase = mask.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())
    return `${path}.`.startsWith(`${inCamelCase}.`)
  })
}

function isSame({ path, before, after }: FieldChange): boolean {
  if (EXACT.test(path)) return false
  // Google leaves out a flag that is false.
  if (typeof before !== 'string' || typeof after !== 'string') {
    return isAlike(before ?? false, after ?? false)
  }
  if (KEYS.test(path)) return before.trim() === after.trim()
  if (!NAMES.test(path)) return isAlike(before, after)
  const [[, liveProject = '', ...liveRest], [, project = '', ...rest]] = [
    before.split('/'),
    after.split('/'),
  ]
  return mayBeSameProject(liveProject, project) && liveRest.join() === rest.join()
}
