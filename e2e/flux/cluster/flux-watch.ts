import type { ComplianceState, Condition, ObjectName } from '../../../sandbox/flux/types.js'
import type { ObjectStatus, Reported } from '../../../sandbox/flux/types.js'
import type { KubeObject, Kubernetes, Watcher } from './kubernetes.js'

/** The kinds that ARM shows. A HelmChart that helm-controller made is not among them. */
const KINDS = [
  ...['GitRepository', 'OCIRepository', 'Bucket', 'HelmRepository', 'HelmChart'],
  ...['Kustomization', 'HelmRelease'],
]
const COMPLIANCE = { True: 'Compliant', False: 'Non-Compliant', Unknown: 'Pending' } as const
const WORST_FIRST: ComplianceState[] = ['Non-Compliant', 'Pending', 'Compliant']

export const keyOf = ({ kind, metadata }: Pick<KubeObject, 'kind' | 'metadata'>): string =>
  `${kind}/${metadata.namespace}/${metadata.name}`

const inAzureForm = (stamp: string): string => stamp.replace('Z', '+00:00')

function applierOf({ metadata: { labels = {} } }: KubeObject): ObjectName | null {
  const name = labels['kustomize.toolkit.fluxcd.io/name']
  return name ? { name, namespace: labels['kustomize.toolkit.fluxcd.io/namespace'] } : null
}

/** One entry of ARM's `statuses`, which has no `observedGeneration`. */
export function objectStatusOf(object: KubeObject): ObjectStatus {
  const { kind, metadata, spec, status = {} } = object
  const statusConditions: Condition[] = (status.conditions ?? []).map(
    ({ lastTransitionTime, message, reason, status, type }: Condition) => {
      return { lastTransitionTime: inAzureForm(lastTransitionTime), message, reason, status, type }
    },
  )
  const ready = statusConditions.find(({ type }) => type === 'Ready')?.status ?? 'Unknown'
  const [namespace = '', name = ''] = status.helmChart?.split('/') ?? []
  const release = {
    lastRevisionApplied: status.history?.[0]?.version ?? 0,
    helmChartRef: { name, namespace },
    failureCount: status.failures ?? 0,
    installFailureCount: status.installFailures ?? 0,
    upgradeFailureCount: status.upgradeFailures ?? 0,
  }
  return {
    kind,
    name: metadata.name,
    namespace: metadata.namespace ?? '',
    complianceState: spec.suspend ? 'Suspended' : COMPLIANCE[ready],
    appliedBy: applierOf(object),
    statusConditions,
    helmReleaseProperties: kind === 'HelmRelease' ? release : null,
  }
}

/** Every Flux object of the cluster, kept up to date by watches. */
export class FluxWatch {
  readonly objects = new Map<string, KubeObject>()
  readonly watchers = new Set<Watcher>()

  async start(kube: Kubernetes): Promise<void> {
    for (const kind of KINDS) {
      await kube.watch(kind, (object, isGone) => {
        if (isGone) this.objects.delete(keyOf(object))
        else this.objects.set(keyOf(object), object)
        for (const watcher of this.watchers) watcher(object, isGone)
      })
    }
  }

  /** Whether the object is one of `roots`, or was applied by one, however deep. */
  isBelow(roots: ReadonlySet<string>, object: KubeObject): boolean {
    const chain = new Set([keyOf(object)])
    for (const key of chain) {
      if (roots.has(key)) return true
      const link = key === keyOf(object) ? object : this.objects.get(key)
      const metadata = link && applierOf(link)
      if (metadata) chain.add(keyOf({ kind: 'Kustomization', metadata: { ...metadata } }))
    }
    return false
  }

  below(roots: ReadonlySet<string>): KubeObject[] {
    return [...this.objects.values()].filter((object) => this.isBelow(roots, object))
  }

  /** What the agent would tell Azure now about the configuration whose own objects are `roots`. */
  report(roots: ReadonlySet<string>): Reported {
    const objects = this.below(roots)
    const source = objects.find((each) => roots.has(keyOf(each)) && each.kind !== 'Kustomization')
    const statuses = objects.map(objectStatusOf)
    const worst = WORST_FIRST.find((state) => statuses.some((one) => one.complianceState === state))
    const artifact = source?.status?.artifact
    return {
      statuses,
      complianceState: source?.spec.suspend ? 'Suspended' : (worst ?? null),
      sourceSyncedCommitId: artifact?.revision ?? null,
      sourceUpdatedAt: artifact ? inAzureForm(artifact.lastUpdateTime) : null,
      statusUpdatedAt: source ? inAzureForm(new Date().toISOString()) : null,
      repositoryPublicKey: source ? '' : null,
    }
  }
}
