import { execFileSync } from 'node:child_process'
import { requireProgram } from '../../sandbox/programs.js'
import { kustomizationOf, runOnCopy, type Subject } from './cli.js'
import { type ControlPlane, withControlPlane } from './control-plane.js'

export type Scope = 'cluster' | 'namespace'

export interface ApiServer extends Pick<ControlPlane, 'kubectl'> {
  /** Applies these objects for good, as kustomize-controller would have. */
  apply(...objects: object[]): void
  /** Makes a namespace, and the `flux-applier` that Azure gives a configuration of this scope. */
  addConfiguration(namespace: string, scope: Scope): void
  /** Runs `flux diff` as that namespace's `flux-applier`. 0: no change, 1: a change, 2: refused. */
  diff(subject: Subject & { namespace: string }): { status: number | null; error: string }
  /** Why Flux could not apply the folder as that namespace's `flux-applier`, if it could not. */
  refusal(subject: Subject & { namespace: string }): string | undefined
}

const RBAC = 'rbac.authorization.k8s.io'

/** That Azure's Role allows everything inside the namespace is an assumption. */
export function applierOf(namespace: string, scope: Scope): object[] {
  const prefix = scope === 'cluster' ? 'Cluster' : ''
  const metadata = { name: `${namespace}-flux-applier`, ...(prefix ? {} : { namespace }) }
  const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }]
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'flux-applier', namespace } },
    { apiVersion: `${RBAC}/v1`, kind: `${prefix}Role`, metadata, rules },
    {
      ...{ apiVersion: `${RBAC}/v1`, kind: `${prefix}RoleBinding`, metadata },
      roleRef: { apiGroup: RBAC, kind: `${prefix}Role`, name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', name: 'flux-applier', namespace }],
    },
  ]
}

function connect({ kubeconfig, kubectl, folder }: ControlPlane): ApiServer {
  const options = { env: { HOME: folder }, encoding: 'utf8', maxBuffer: Infinity } as const
  const applyText = (text: string) =>
    kubectl(['apply', '--server-side', '--field-manager=kustomize-controller', '-f', '-'], text)
  const apply: ApiServer['apply'] = (...items) => {
    applyText(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }))
  }
  // Only Flux's kinds matter. No node is there to run its controllers.
  const extras = '--components-extra=image-reflector-controller,image-automation-controller'
  applyText(execFileSync(requireProgram('flux'), ['install', '--export', extras], options))
  kubectl(['wait', '--for=condition=Established', 'crd', '--all'])
  const declared = new Set<string>()
  const diff: ApiServer['diff'] = (subject) => {
    const kustomization = kustomizationOf(subject)
    const { namespace, name } = kustomization.metadata
    // Its spec comes from a file. The cluster needs only to have it.
    if (!declared.has(`${namespace}/${name}`)) apply(kustomization)
    declared.add(`${namespace}/${name}`)
    const user = `system:serviceaccount:${namespace}:flux-applier`
    const flags = ['--kubeconfig', kubeconfig, '--as', user, '--progress-bar=false']
    return runOnCopy('diff', subject, flags)
  }
  return {
    kubectl,
    apply,
    diff,
    addConfiguration: (namespace, scope) => apply(...applierOf(namespace, scope)),
    refusal(subject) {
      const { status, error } = diff(subject)
      return status === 0 || status === 1 ? undefined : error
    },
  }
}

/** Runs a real kube-apiserver and etcd on loopback, with Flux's kinds, for as long as `use` takes. */
export function withApiServer<Result>(
  use: (server: ApiServer) => Result | Promise<Result>,
): Promise<Result> {
  return withControlPlane(async (plane) => use(connect(plane)))
}
