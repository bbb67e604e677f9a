import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { basename, delimiter, dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { requireProgram } from '../../../sandbox/programs.js'
import { type ControlPlane, type Flags, freePorts } from '../../api-server/control-plane.js'

export const CONTROLLERS = ['source-controller', 'kustomize-controller', 'helm-controller'] as const

export type Controller = (typeof CONTROLLERS)[number]

/** One version of each controller: `<label>/bin/` has the programs, and `<label>/crds/` their CRDs. */
export interface ControllerSet {
  label: string
  bin: string
  crds: string
}

/** Flux has 4, but many scenes share this cluster, and a health check holds one for its timeout. */
const WORKERS = 128

/** Every folder on PATH that has all three. */
export function findControllerSets(): ControllerSet[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  return [...new Set(folders.map((folder) => resolve(folder)))]
    .filter((bin) => CONTROLLERS.every((name) => existsSync(join(bin, name))))
    .map((bin) => ({ label: basename(dirname(bin)), bin, crds: join(bin, '..', 'crds') }))
}

/** Starts Kubernetes' controllers and Flux's, with Azure's multi-tenancy. */
export async function startControllers(
  plane: ControlPlane,
  { bin, crds }: ControllerSet,
  variables: Record<string, string>,
) {
  if (!existsSync(crds)) throw new Error(`Put the CRDs of the controllers in ${bin} into ${crds}.`)
  plane.kubectl(['create', '-f', crds])
  plane.kubectl(['wait', '--for=condition=Established', '--timeout=120s', 'crd', '--all'])
  plane.launch(requireProgram('kube-controller-manager'), {
    kubeconfig: plane.kubeconfig,
    controllers: '*,-horizontal-pod-autoscaler-controller,-endpoints-controller',
    'leader-elect': false,
    'secure-port': 0,
    'kube-api-qps': 200,
    'kube-api-burst': 400,
  })

  const storage = join(plane.folder, 'artifacts')
  const [storagePort, ...healthPorts] = await freePorts(1 + CONTROLLERS.length)
  const tenancy = { 'no-cross-namespace-refs': true, 'default-service-account': 'flux-applier' }
  const flags: Record<Controller, Flags> = {
    'source-controller': {
      'storage-path': storage,
      'storage-addr': `127.0.0.1:${storagePort}`,
      'storage-adv-addr': `127.0.0.1:${storagePort}`,
    },
    'kustomize-controller': tenancy,
    'helm-controller': tenancy,
  }
  const running = new Map<Controller, ChildProcess>()

  async function start(name: Controller): Promise<void> {
    mkdirSync(storage, { recursive: true })
    const health = `127.0.0.1:${healthPorts[CONTROLLERS.indexOf(name)]}`
    const common = { 'metrics-addr': 0, 'health-addr': health, concurrent: WORKERS }
    const env = { ...variables, KUBECONFIG: plane.kubeconfig, RUNTIME_NAMESPACE: 'flux-system' }
    running.set(name, plane.launch(join(bin, name), { ...common, ...flags[name] }, env))
    await plane.awaitStart(name, () => fetch(`http://${health}/readyz`))
  }

  await Promise.all(CONTROLLERS.map(start))
  return {
    /** As when its pod is evicted: source-controller comes back with no artifacts. */
    async restart(name: Controller, downMs = 5000): Promise<void> {
      const child = running.get(name)
      if (child?.kill('SIGKILL')) await once(child, 'exit')
      await sleep(downMs)
      if (name === 'source-controller') rmSync(storage, { recursive: true })
      await start(name)
    },
  }
}
