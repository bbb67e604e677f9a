import { knownKind } from '../diff/kinds.js'
import type { FieldPath, RenderedObject } from '../objects.js'

/**
 * Fields of known kinds that take neither a number nor a boolean, under the field that holds them.
 * List indexes are skipped, and `*` is any key. `e2e/api-server/findings.ts` holds this to the API
 * server's schemas.
 */
const STRING_FIELDS: Readonly<Record<string, string>> = {
  metadata: 'name namespace',
  labels: '*',
  annotations: '*',
  matchLabels: '*',
  nodeSelector: '*',
  selector: '*',
  matchExpressions: 'key values',
  containers: 'name image args command workingDir',
  initContainers: 'name image args command workingDir',
  env: 'name value',
  exec: 'command',
  httpGet: 'path host',
  httpHeaders: 'name value',
  ports: 'name',
  tolerations: 'key value',
  volumes: 'name',
  volumeMounts: 'name mountPath subPath',
  volumeAttributes: '*',
  configMap: 'name',
  configMapRef: 'name',
  configMapKeyRef: 'name key',
  secret: 'secretName',
  secretRef: 'name',
  secretKeyRef: 'name key',
  persistentVolumeClaim: 'claimName',
  subjects: 'name namespace',
  rules: 'host',
  tls: 'hosts secretName',
  spec: `serviceAccountName storageClassName ingressClassName priorityClassName serviceName
    externalName hostname schedule version path targetNamespace releaseName`,
  ref: 'branch tag semver commit',
  images: 'newName newTag',
  substitute: '*',
}

const FIELDS = new Map(
  Object.entries(STRING_FIELDS).map(([parent, fields]) => [parent, fields.split(/\s+/)]),
)

export function mustBeString(
  object: Pick<RenderedObject, 'apiVersion' | 'kind'>,
  path: FieldPath,
): boolean {
  const keys = path.filter((key) => typeof key === 'string')
  const kind = knownKind(object)
  if (keys[0] === 'metadata') return keys.length === 3 && keys[1] === 'annotations'
  if (kind === 'ConfigMap') return keys[0] === 'data'
  if (kind === 'Secret') return keys[0] === 'data' || keys[0] === 'stringData'
  // A chart's values and a definition's schema may hold anything.
  if (!kind || kind === 'CustomResourceDefinition' || keys[1] === 'values') return false
  const fields = FIELDS.get(keys.at(-2) ?? '') ?? []
  return fields.some((field) => field === '*' || field === keys.at(-1))
}
