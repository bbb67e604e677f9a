import { setTimeout as sleep } from 'node:timers/promises'
import type { KubeObject, Kubernetes } from './kubernetes.js'

const START_SECONDS = 2
const SLOW_SECONDS = 12

async function runPod(kube: Kubernetes, pod: KubeObject): Promise<void> {
  const { containers, initContainers = [], restartPolicy } = pod.spec
  const images = [...initContainers, ...containers].map(({ image }) => image).join(' ')
  const slow = /slow(?:-(\d+)s)?/.exec(images)
  await sleep(1000 * Number(slow ? (slow[1] ?? SLOW_SECONDS) : START_SECONDS), null, { ref: false })
  const isBroken = /broken|:( |$)/.test(images)
  const lastTransitionTime = new Date().toISOString()
  const conditions = ['ContainersReady', 'Ready'].map((type) => {
    return { type, status: 'True', lastTransitionTime }
  })
  const status =
    restartPolicy === 'Always'
      ? !isBroken && { phase: 'Running', conditions }
      : { phase: isBroken ? 'Failed' : 'Succeeded' }
  // A pod of a StatefulSet may have been replaced under the same name.
  if (status) await kube.patch(pod, { metadata: { uid: pod.metadata.uid }, status })
}

function provision(kube: Kubernetes, { metadata, spec }: KubeObject): Promise<void> {
  const { name, namespace, uid } = metadata
  const { accessModes, storageClassName, volumeMode, resources } = spec
  return kube.apply({
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: `pv-${uid}` },
    spec: {
      ...{ accessModes, storageClassName, volumeMode, capacity: resources.requests },
      hostPath: { path: '/none' },
      claimRef: { name, namespace, uid },
    },
  })
}

/**
 * No container runs. A pod is ready, or done, after 2 s: 12 s if an image holds `slow`, and 40 s if
 * it holds `slow-40s`. With `broken` or an empty tag it never starts, or fails if it is a Job's.
 * Every claim gets a volume.
 */
export async function startKubelet(kube: Kubernetes): Promise<void> {
  for (const [kind, start] of [
    ['Pod', runPod],
    ['PersistentVolumeClaim', provision],
  ] as const) {
    const started = new Set<string>()
    await kube.watch(kind, (object, isGone) => {
      const { uid } = object.metadata
      if (isGone) return void started.delete(uid)
      if (started.has(uid) || object.spec.volumeName) return
      started.add(uid)
      start(kube, object).catch((error: unknown) => {
        if (started.has(uid) && !kube.isClosed) console.error(`The kubelet failed: ${error}`)
      })
    })
  }
}
