import type { Symptom } from './symptom.js'

const PULL_REMEDY =
  'Check that the tag is pushed before this step, and that the cluster may pull it (`az aks update --attach-acr`, or a pull secret).'
const PODS_REMEDY =
  'Azure does not show pods, so run `kubectl describe` and `kubectl logs` on the workload: look for an image that cannot be pulled, a crash or a failing probe.'
const PREVIEW_PULLS =
  "A preview's new namespace has no pull secret: give `namespace` a prepared one if the image needs it."

export const WORKLOADS: readonly Symptom[] = [
  {
    title: 'An image cannot be pulled',
    signs: ['ImagePullBackOff', 'ErrImagePull', 'failed to pull image', 'Back-off pulling image'],
    cause: 'The image does not exist, or the cluster may not pull it.',
    remedy: PULL_REMEDY,
    tailor: ({ isPreview }) => (isPreview ? `${PULL_REMEDY} ${PREVIEW_PULLS}` : undefined),
  },
  {
    title: 'A container keeps crashing',
    signs: ['CrashLoopBackOff', 'OOMKilled'],
    cause: 'The container stops soon after it starts.',
    remedy: 'Read `kubectl logs --previous` for the pod, and check its memory limit.',
  },
  {
    title: 'The chart is missing',
    signs: [
      'invalid chart reference',
      'no chart name found',
      'chart with version matching',
      'chart pull error',
    ],
    cause: 'The Helm repository has no such chart or version, or cannot be read.',
    remedy:
      "Check the HelmRelease's `chart` and `version`, and the repository's URL and credentials.",
  },
  {
    title: "Helm's values are missing",
    signs: ['ValuesError', 'could not resolve … values reference'],
    cause: 'A ConfigMap, Secret or key in `valuesFrom` is missing or malformed.',
    remedy: "Create it in the HelmRelease's namespace, or mark the entry `optional`.",
  },
  {
    title: 'A Helm release times out',
    signs: [
      'Helm … failed … context deadline exceeded',
      'Helm … failed … timed out waiting',
      'Helm … failed … timeout waiting',
    ],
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
    cause: 'Helm could not install, upgrade or test the chart.',
    remedy:
      "Correct the chart or its values. `helm template` with the same values shows a template's errors.",
  },
  {
    title: 'Helm rolled back or gave up',
    signs: ['RollbackSucceeded', 'UninstallSucceeded', 'RetriesExceeded'],
    cause: 'An install or upgrade failed, so the cluster does not run the new release.',
    remedy:
      "The cause is in the HelmRelease's `Released` condition. Once its retries are spent, Flux tries again only when the chart or the values change.",
  },
  {
    title: 'A health check fails',
    signs: ['HealthCheckFailed', 'health check failed'],
    cause: 'The manifests were applied, but a workload did not become ready.',
    remedy: `${PODS_REMEDY} If it is only slow, raise the kustomization's \`timeoutInSeconds\`.`,
    tailor: ({ isPreview }) => (isPreview ? `${PODS_REMEDY} ${PREVIEW_PULLS}` : undefined),
  },
]
