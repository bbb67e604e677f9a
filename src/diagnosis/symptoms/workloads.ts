import { input } from '../../core/wording.js'
import { PODS_REMEDY, RELEASED, resetSentence } from './helm.js'
import type { Symptom } from './symptom.js'

const PULL_REMEDY =
  'Check that the tag is pushed before this step, and that the cluster may pull it (`az aks update --attach-acr`, or a pull secret).'
const PREVIEW_PULLS = `A preview's new namespace has no pull secret: give ${input('namespace')} a prepared one if the image needs it.`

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
    title: 'A health check finds a stalled HelmRelease',
    signs: ['stalled resources … HelmRelease/'],
    isGeneral: true,
    cause: 'Flux has given up on the HelmRelease that the error names.',
    remedy: `${RELEASED} ${resetSentence()}`,
    tailor: ({ text }) =>
      `${RELEASED} ${resetSentence(text.slice(text.indexOf('stalled resources')))}`,
  },
  {
    title: 'A health check fails',
    signs: ['HealthCheckFailed', 'health check failed'],
    isGeneral: true,
    cause: 'The manifests were applied, but a workload did not become ready.',
    remedy: `${PODS_REMEDY} If it is only slow, raise the kustomization's \`timeoutInSeconds\`.`,
    tailor: ({ isPreview }) => (isPreview ? `${PODS_REMEDY} ${PREVIEW_PULLS}` : undefined),
  },
]
