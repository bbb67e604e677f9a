import { withControlPlane } from '../../api-server/control-plane.js'
import { hasOnlyLoopback } from '../../isolation.js'
import { type Controller, type ControllerSet, startControllers } from './controllers.js'
import { FluxWatch } from './flux-watch.js'
import { type Internet, startInternet } from './internet.js'
import { startKubelet } from './kubelet.js'
import { Kubernetes } from './kubernetes.js'

/** Real Kubernetes and real Flux, which many scenes share. */
export interface RealCluster {
  /** Names the set of controllers. */
  label: string
  kube: Kubernetes
  flux: FluxWatch
  internet: Internet
  /** Runs kubectl as the administrator. Every scene waits meanwhile, so prefer `kube`. */
  kubectl(args: string[], input?: string): string
  /** Every scene that is playing feels this. */
  restart(controller: Controller, downMs?: number): Promise<void>
}

export function withRealCluster<Result>(
  controllers: ControllerSet,
  use: (cluster: RealCluster) => Promise<Result>,
): Promise<Result> {
  if (!hasOnlyLoopback()) {
    throw new Error(
      'Flux fetches whatever a manifest names, so it runs only in a network that has nothing but ' +
        'loopback. None could be made: that needs Linux, `unshare` and `ip`.',
    )
  }
  return withControlPlane(async (plane) => {
    const internet = await startInternet()
    const { restart } = await startControllers(plane, controllers, {
      HTTPS_PROXY: internet.origin,
      SSL_CERT_FILE: plane.write('internet.pem', internet.certificate),
    })
    const [kube, flux] = [new Kubernetes(plane), new FluxWatch()]
    try {
      await Promise.all([flux.start(kube), startKubelet(kube)])
      const { label } = controllers
      return await use({ label, kube, flux, internet, restart, kubectl: plane.kubectl })
    } finally {
      kube.close()
    }
  })
}
