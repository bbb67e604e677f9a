import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Cluster } from '../sandbox/arm/arm.js'
import { startGitHost } from '../sandbox/git-host.js'
import { toolVariables } from '../sandbox/runner/tools.js'
import { createSandbox, type Sandbox } from '../sandbox/sandbox.js'
import type { Measured } from './measure.js'

export const SUBSCRIPTION_ID = '5f1b2c3d-0000-4000-8000-00000000be9c'

/** The peers run on the real clock, so the cluster's minutes are cut to seconds, for all alike. */
const TIMING = {
  ...{ delivery: 2000, statusLag: 1500, fetch: 200, step: 100, rollout: 1000, requeue: 2000 },
  ...{ extensionInstall: 2000, extensionUpdate: 2000, extensionDelete: 2000 },
}
export const INTERVALS = { fetch: 20, timeout: 5, retry: 10 }
/** How long a tool waits for a healthy cluster. */
export const PATIENCE_SECONDS = 30

export interface Kustomization {
  path: string
  dependsOn?: string[]
  syncIntervalInSeconds?: number
  timeoutInSeconds?: number
  postBuild?: { substitute: Record<string, string> }
}

/** What a tool is asked to deploy, as the configuration `shop`. */
export interface Deployment {
  /** `owner/name` */
  repository: string
  /** The commit that the cluster should run. */
  commit: string
  /** Whether the configuration follows `main`, or is pinned to the commit. */
  followsBranch?: boolean
  httpsKey?: string
  kustomizations: Record<string, Kustomization>
}

export interface Tool {
  name: string
  /** The token of a private repository, which the tool sends and its cluster holds. */
  httpsKey?: string
  deploy(cluster: Cluster, deployment: Deployment): Promise<Measured>
}

export interface Stage {
  sandbox: Sandbox
  /** A scratch folder. */
  folder: string
  certificateFile: string
  /** The variables that give a step git, as a runner has it. */
  tools: Record<string, string>
  addCluster(hasFlux?: boolean): Cluster
  /** Does `work` as if it were this long ago. */
  inThePast<Result>(ms: number, work: () => Result): Result
  close(): Promise<void>
}

export function urlOf(repository: string): string {
  return `https://github.com/${repository}`
}

/** The deployment in ARM's terms. */
export function propertiesOf(
  { repository, commit, followsBranch, httpsKey, kustomizations }: Deployment,
  { fetch, timeout, retry } = INTERVALS,
) {
  const intervals = { timeoutInSeconds: timeout, retryIntervalInSeconds: retry }
  return {
    ...(httpsKey && { configurationProtectedSettings: { httpsKey } }),
    scope: 'cluster',
    namespace: 'shop',
    sourceKind: 'GitRepository',
    gitRepository: {
      url: urlOf(repository),
      httpsUser: httpsKey && 'x-access-token',
      repositoryRef: followsBranch ? { branch: 'main' } : { commit },
      syncIntervalInSeconds: fetch,
    },
    kustomizations: Object.fromEntries(
      Object.entries(kustomizations).map(([name, each]) => [name, { ...intervals, ...each }]),
    ),
  }
}

/** One sandbox on real HTTPS and the real clock, for all the tools. */
export async function openStage(): Promise<Stage> {
  let behind = 0
  // Nobody has seen whether a write that changes nothing starts an operation. Here it starts none.
  const switches = { identicalPut: 'does-nothing', resentSecrets: 'does-nothing' } as const
  const sandbox = createSandbox({ now: () => Date.now() - behind, timing: TIMING, switches })
  const { certificate, origins } = await sandbox.listen()
  sandbox.arm.advertiseLogin(origins.entra)
  const folder = mkdtempSync(join(tmpdir(), 'bench-'))
  const certificateFile = join(folder, 'certificate.pem')
  writeFileSync(certificateFile, certificate)
  const gitHost = await startGitHost(sandbox.sources, sandbox.now)
  let clusterCount = 0
  return {
    sandbox,
    folder,
    certificateFile,
    tools: toolVariables(gitHost),
    addCluster: (hasFlux = true) =>
      sandbox.arm.addCluster({
        subscriptionId: SUBSCRIPTION_ID,
        resourceGroup: 'bench',
        name: `cluster-${(clusterCount += 1)}`,
        type: 'managedClusters',
        hasFlux,
      }),
    inThePast(ms, work) {
      behind = ms
      const result = work()
      behind = 0
      return result
    },
    async close() {
      await Promise.all([gitHost.close(), sandbox.dispose()])
      rmSync(folder, { recursive: true })
    },
  }
}
