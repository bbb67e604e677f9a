import { stringify } from 'yaml'
import { playWeek } from '../../../__tests__/releases/week.js'
import { RealAgent } from '../cluster/agent.js'
import { deployment, folder } from '../manifests.js'
import type { Scenes } from '../play.js'
import { imageOf } from '../workloads.js'

export const WEEK: Scenes = {
  /** Azure has two clusters. Both are the one real cluster, each with a namespace of its own. */
  async week(scene) {
    const { subscriptionId, resourceGroup, type } = scene.azure
    const agent = new RealAgent(scene.cluster.kube, scene.cluster.flux)
    const address = { subscriptionId, resourceGroup, type, name: 'shop-test' }
    const staging = scene.sandbox.arm.addCluster({ ...address, hasFlux: true, agent })
    const namespace = `${scene.name}-\${environment.name}`
    const config = stringify({
      environments: {
        staging: { 'cluster-id': staging.id },
        production: { 'cluster-id': scene.azure.id },
      },
      fluxConfigurations: {
        shop: { namespace, path: './app', substitute: { SPACE: namespace, TAG: '${vars.TAG}' } },
      },
    })
    scene.push(folder('app', '${SPACE}', deployment('web', 'web:${TAG}')))
    const described = { 'cluster-id': undefined, name: undefined, namespace: undefined }
    try {
      await playWeek({
        push: (message) => scene.push({ NOTES: message }, { message }),
        run: (inputs) =>
          scene.run({ ...described, ...inputs }, { files: { 'azure-gitops.yml': config } }),
        async tagIn(environment) {
          const web = await scene.get('Deployment', 'web', `${scene.name}-${environment}`)
          return imageOf(web)?.split(':')[1]
        },
      })
    } finally {
      await agent.dispose()
    }
  },
}
