import { definedKind, groupKind } from '../diff/kinds.js'
import type { RenderedObject } from '../objects.js'

// Which objects may hold data. What is not known to be harmless does.

const STAKES: Readonly<Record<string, string>> = {
  '/PersistentVolumeClaim': 'Its volume and the data on it may go too.',
  '/PersistentVolume': 'Its disk and the data on it may go too.',
  '/Namespace': 'Everything in it goes too.',
  'apps/StatefulSet': 'Its pods stop, and its retention policy decides whether its claims stay.',
  'apiextensions.k8s.io/CustomResourceDefinition': 'Every object of its kind goes too.',
}

/** Whole API groups, and single kinds as `group/Kind`, that the manifests can make again. */
const HARMLESS = new Set([
  '',
  ...`apps autoscaling batch policy admissionregistration.k8s.io apiregistration.k8s.io
  autoscaling.k8s.io coordination.k8s.io discovery.k8s.io flowcontrol.apiserver.k8s.io
  gateway.networking.k8s.io networking.k8s.io node.k8s.io rbac.authorization.k8s.io resource.k8s.io
  scheduling.k8s.io storage.k8s.io snapshot.storage.k8s.io/VolumeSnapshotClass

  helm.toolkit.fluxcd.io image.toolkit.fluxcd.io kustomize.toolkit.fluxcd.io
  notification.toolkit.fluxcd.io source.toolkit.fluxcd.io flagger.app

  alb.networking.azure.io cilium.io externaldns.k8s.io gateway.envoyproxy.io k8s.cni.cncf.io
  k8s.nginx.org metallb.io networking.istio.io policy.linkerd.io security.istio.io
  telemetry.istio.io traefik.containo.us traefik.io

  aadpodidentity.k8s.io bitnami.com/SealedSecret cert-manager.io constraints.gatekeeper.sh
  external-secrets.io/ClusterExternalSecret external-secrets.io/ClusterSecretStore
  external-secrets.io/ExternalSecret external-secrets.io/SecretStore keda.sh
  secrets-store.csi.x-k8s.io

  azmonitoring.coreos.com grafana.integreatly.org/GrafanaDashboard
  grafana.integreatly.org/GrafanaDatasource monitoring.coreos.com/AlertmanagerConfig
  monitoring.coreos.com/PodMonitor monitoring.coreos.com/Probe monitoring.coreos.com/PrometheusRule
  monitoring.coreos.com/ScrapeConfig monitoring.coreos.com/ServiceMonitor`.split(/\s+/),
])

function isHarmless(kind: string): boolean {
  return HARMLESS.has(kind) || HARMLESS.has(kind.slice(0, kind.indexOf('/')))
}

/**
 * What may be lost when the object is deleted, as a sentence. A HelmRelease or a Kustomization holds
 * nothing itself: what counts is what it takes along.
 */
export function dataAtStake(object: RenderedObject): string | undefined {
  const kind = groupKind(object)
  const defined = definedKind(object)
  if (defined && isHarmless(defined)) return undefined
  return (
    STAKES[kind] ??
    (isHarmless(kind) ? undefined : 'Its operator may delete data or cloud resources with it.')
  )
}

/** Whether a chart's template spells out an object that may hold data. */
export function mayMakeData(template: string): boolean {
  return template.split(/^---/m).some((text) => {
    const [apiVersion = 'v1', kind] = ['apiVersion', 'kind'].map(
      (field) => new RegExp(`^${field}: *["']?([\\w./-]+)`, 'm').exec(text)?.[1],
    )
    if (!kind) return false
    const key = groupKind({ apiVersion, kind })
    return kind === 'StatefulSet' || key in STAKES || !isHarmless(key)
  })
}
