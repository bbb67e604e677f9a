import type { Incident, Symptom } from './symptom.js'

export const PODS_REMEDY =
  'Azure does not show pods, so run `kubectl describe` and `kubectl logs` on the workload: look for an image that cannot be pulled, a crash or a failing probe.'
export const RELEASED = "The release's `Released` condition holds Helm's own error."

/** A release as an object's label names it, or as a health check does. */
const RELEASE = /helmrelease[ /]([a-z0-9-]{1,63})\/([a-z0-9.-]{1,253})/i
/** A release also stalls on a spec that Flux refuses, which a reset does not mend. */
const HELM_RAN = /(install|upgrade|test|rollback|uninstall)(failed|succeeded)|retriesexceeded/

/** `text` may name the release. */
export function resetSentence(text = ''): string {
  const [, namespace = 'NAMESPACE', name = 'NAME'] = RELEASE.exec(text) ?? []
  return `Flux tries again when the release's spec, chart or values change. After any other fix, run \`flux reconcile helmrelease ${name} -n ${namespace} --reset\`.`
}

/** Running the step again does not help a release whose retries are spent, whatever the cause. */
export function resetAdvice({ origin, object, text }: Incident): string | undefined {
  const isStalled = origin?.speaker === 'flux' && origin.kind === 'HelmRelease' && origin.isStalled
  return isStalled && HELM_RAN.test(text)
    ? `Flux has given up on this release. ${resetSentence(object)}`
    : undefined
}

export const HELM: readonly Symptom[] = [
  {
    title: 'The chart or its version is missing',
    signs: [
      'no chart name found',
      'chart with version matching',
      'could not locate a version matching',
    ],
    cause: "Flux's copy of the repository's index has no such chart, or no such version of it.",
    remedy:
      "If it was just published, Flux finds it at the HelmRepository's next `interval`: shorten that. Otherwise check the HelmRelease's `chart` and `version`.",
  },
  {
    title: "The chart's repository refuses Flux",
    signs: ['HelmChart … unauthorized', 'chart pull error … unauthorized'],
    cause: "The chart's repository wants credentials, and Flux has none that it accepts.",
    remedy: "Check the HelmRepository's `url`, and its `secretRef` or `provider`.",
  },
  {
    title: 'The chart does not build',
    signs: ['dependency build error', 'chart package error', 'values files merge error'],
    cause: 'Flux could not package the chart.',
    remedy:
      "Run `helm dependency build` and `helm lint` on the chart, and check the HelmRelease's `valuesFiles`.",
  },
  {
    title: 'The chart cannot be loaded',
    signs: ['invalid chart reference', 'chart pull error', 'HelmChart … is not ready'],
    isGeneral: true,
    cause: 'Flux could not get the chart, so Helm has not run.',
    remedy:
      "Check the HelmRelease's `chart` and `version`, and its source's URL and credentials. For a chart in Git, check its path and its `Chart.yaml`.",
  },
  {
    title: "Helm's values are missing",
    signs: ['ValuesError', 'could not resolve … values reference'],
    cause: 'A ConfigMap, Secret or key in `valuesFrom` is missing or malformed.',
    remedy: "Create it in the HelmRelease's namespace, or mark the entry `optional`.",
  },
  {
    title: 'Helm cannot change a field',
    signs: ['Helm … failed … field is immutable', 'Helm … failed … updates to statefulset spec'],
    cause: 'The new chart or values change a field that Kubernetes does not let change.',
    remedy:
      "Put the field back, or give the object a new name. Or delete the object, so that Helm's next try creates it anew. A kustomization's `force` does not reach the objects of a chart.",
  },
  {
    title: 'Helm is stuck in an earlier operation',
    signs: ['another operation (install/upgrade/rollback) is in progress'],
    cause:
      'Helm still marks the release as pending: an earlier operation is running, or was cut off.',
    remedy:
      'If `helm history` goes on showing a pending revision, `helm rollback` to the last deployed one, and check whether helm-controller ran out of memory. The chart needs no change.',
  },
  {
    title: "The release's namespace does not exist",
    signs: ['Helm … failed … namespaces " … " not found'],
    applies: ({ isPreview }) => !isPreview,
    cause: 'The release installs into a namespace that nothing creates.',
    remedy:
      "Add the Namespace to the manifests, or set the HelmRelease's `install.createNamespace`.",
  },
  {
    title: 'The chart does not render',
    signs: [
      'Helm … failed … template: ',
      'Helm … failed … execution error at',
      'Helm … failed … parse error',
      "values don't meet the specifications",
    ],
    cause: "The chart's templates or schema do not accept these values.",
    remedy: 'Run `helm template` with the same values to see the same error, and push a fix.',
  },
  {
    title: 'A Helm release times out',
    signs: [
      'Helm … failed … context deadline exceeded',
      'Helm … failed … timed out waiting',
      'Helm … failed … timeout waiting',
    ],
    isGeneral: true,
    cause: "The chart's workloads did not become ready within Helm's timeout.",
    remedy: `${PODS_REMEDY} If it is only slow, raise the HelmRelease's \`spec.timeout\`.`,
  },
  {
    title: 'A Helm release fails',
    signs: [
      'InstallFailed',
      'UpgradeFailed',
      'TestFailed',
      'Helm install failed',
      'Helm upgrade failed',
    ],
    isGeneral: true,
    cause: 'Helm could not install, upgrade or test the chart.',
    remedy: "`helm history`, and `kubectl get events` in the release's namespace, may show more.",
  },
  {
    title: 'Helm rolled back or gave up',
    signs: ['RollbackSucceeded', 'UninstallSucceeded', 'RetriesExceeded'],
    isGeneral: true,
    cause: 'An install or upgrade failed, so the cluster does not run the new release.',
    remedy: RELEASED,
  },
]
