import type { FluxSpec } from '../../../sandbox/arm/flux-spec.js'
import type { KubeObject } from './kubernetes.js'

const seconds = (count: number | null): string | null => (count === null ? null : `${count}s`)
const encode = (text: string | null | undefined) => text && Buffer.from(text).toString('base64')
const withoutNulls = <Value>(value: Value): Value =>
  JSON.parse(JSON.stringify(value, (_, inner) => inner ?? undefined))

/**
 * The objects that Azure's agent makes of a configuration, in the order in which it applies them.
 * The agent is not public, so the order and the name of the credentials' Secret are guesses.
 */
export function fluxObjectsOf(name: string, spec: FluxSpec): KubeObject[] {
  const { namespace, suspend, sourceKind, gitRepository: git, ociRepository: oci } = spec
  const source = git ?? oci
  if (!source) throw new Error(`The real cluster has no stand-in for a ${sourceKind}.`)
  const secrets: Record<string, string> = spec.configurationProtectedSettings
  const credentials = withoutNulls({
    username: secrets.httpsKey && encode(git?.httpsUser ?? 'git'),
    password: secrets.httpsKey,
    identity: secrets.sshPrivateKey,
    known_hosts: git?.sshKnownHosts,
    'ca.crt': git?.httpsCACert,
  })
  const secretOf = (suffix: string, data: object): KubeObject[] => {
    const metadata = { name: `${name}-${suffix}`, namespace }
    return Object.keys(data).length > 0
      ? [{ apiVersion: 'v1', kind: 'Secret', metadata, data }]
      : []
  }
  const auth = secretOf('auth', credentials)
  const secretName = source.localAuthRef || auth[0]?.metadata.name

  return withoutNulls([
    ...secretOf('protected-parameters', secrets),
    ...auth,
    {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: sourceKind,
      metadata: { name, namespace },
      spec: {
        suspend,
        url: source.url,
        ref: source.repositoryRef,
        interval: seconds(source.syncIntervalInSeconds),
        timeout: seconds(source.timeoutInSeconds),
        secretRef: secretName && { name: secretName },
        layerSelector: oci?.layerSelector,
        insecure: oci?.insecure,
      },
    },
    ...Object.entries(spec.kustomizations).map(([key, fields]) => ({
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: { name: `${name}-${key}`, namespace },
      spec: {
        suspend,
        sourceRef: { kind: sourceKind, name },
        serviceAccountName: 'flux-applier',
        path: fields.path,
        prune: fields.prune,
        force: fields.force,
        wait: fields.wait,
        postBuild: fields.postBuild,
        dependsOn: fields.dependsOn?.map((other) => ({ name: `${name}-${other}` })),
        interval: seconds(fields.syncIntervalInSeconds),
        timeout: seconds(fields.timeoutInSeconds),
        retryInterval: seconds(fields.retryIntervalInSeconds),
      },
    })),
  ])
}
