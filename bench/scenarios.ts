import { brokenBuild, healthyApp, helmRelease } from '../sandbox/sources/manifests.js'
import { unhealthyApp } from '../sandbox/sources/manifests.js'
import type { Deployment } from './stage.js'

export interface Release extends Partial<Pick<Deployment, 'kustomizations'>> {
  /** A new commit. Without it, the one before stays. */
  files?: Record<string, string>
}

export interface Scenario {
  name: string
  /** Whether `after` can run. The bench checks this against the cluster. */
  works: boolean
  followsBranch?: boolean
  /** What the cluster runs already. */
  before?: Release
  after: Release
}

export const APP = './deploy'

const app = (version: number): Release => ({ files: healthyApp(APP, { image: `app:${version}` }) })
const chart = (image: string): Release => ({
  files: helmRelease(APP, { namespace: 'shop', values: { image } }),
})
const tagged = (TAG: string): Release => ({
  kustomizations: { app: { path: APP, postBuild: { substitute: { TAG } } } },
})

export const SCENARIOS: Scenario[] = [
  { name: 'First deployment does not build', works: false, after: { files: brokenBuild(APP) } },
  {
    name: 'Pinned commit does not build',
    works: false,
    before: app(1),
    after: { files: brokenBuild(APP) },
  },
  {
    name: 'Push to a followed branch does not build',
    works: false,
    followsBranch: true,
    before: app(1),
    after: { files: brokenBuild(APP) },
  },
  {
    name: 'Push to a followed branch never gets healthy',
    works: false,
    followsBranch: true,
    before: app(1),
    after: { files: unhealthyApp(APP) },
  },
  {
    name: 'New image tag never gets healthy',
    works: false,
    before: { files: healthyApp(APP, { image: 'app:${TAG}' }), ...tagged('v1') },
    after: tagged('broken'),
  },
  { name: 'Helm upgrade fails', works: false, before: chart('v1'), after: chart('broken') },
  {
    name: 'First deployment with a dependency',
    works: true,
    after: {
      files: { ...healthyApp('./infra'), ...healthyApp(APP) },
      kustomizations: { infra: { path: './infra' }, app: { path: APP, dependsOn: ['infra'] } },
    },
  },
  {
    name: 'Healthy push to a followed branch',
    works: true,
    followsBranch: true,
    before: app(1),
    after: app(2),
  },
  {
    name: 'Push that repairs a broken branch',
    works: true,
    followsBranch: true,
    before: { files: brokenBuild(APP) },
    after: app(2),
  },
]
