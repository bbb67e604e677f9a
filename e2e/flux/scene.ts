import { setTimeout as sleep } from 'node:timers/promises'
import type { Cluster } from '../../sandbox/arm/arm.js'
import { type GitHost, startGitHost } from '../../sandbox/git-host.js'
import { runStep } from '../../sandbox/runner/spawn.js'
import type { Inputs, StepOptions, StepResult } from '../../sandbox/runner/step.js'
import { toolVariables } from '../../sandbox/runner/tools.js'
import { createSandbox, type Sandbox } from '../../sandbox/sandbox.js'
import type { CommitOptions, GitRepository } from '../../sandbox/sources/git-repository.js'
import type { Files } from '../../sandbox/sources/server.js'
import { RealAgent } from './cluster/agent.js'
import type { RealCluster } from './cluster/cluster.js'
import type { KubeObject } from './cluster/kubernetes.js'

const ADDRESS = {
  subscriptionId: '5f1b2c3d-0000-4000-8000-00000000c0de',
  resourceGroup: 'shop',
  name: 'shop-prod',
  type: 'managedClusters',
} as const

/** One story on the real cluster, with its own Azure, GitHub, repository and namespace. */
export class Scene {
  readonly sandbox: Sandbox = createSandbox({ logRequests: false })
  /** Set its `delays` to slow it down. They are about a second by default. */
  readonly agent: RealAgent
  /** The cluster as ARM holds it: `azure.flux('shop')`, or `azure.putFlux(…)` as somebody else. */
  readonly azure: Cluster
  /** `contoso/<name>` on github.com. It starts empty. */
  readonly repository: GitRepository
  /** The URL of this scene's chart repository. */
  readonly charts: string
  /** The steps that have ended. */
  readonly steps: StepResult[] = []
  readonly #gitHost: Promise<GitHost>

  constructor(
    /** Also its namespace. */
    readonly name: string,
    readonly cluster: RealCluster,
  ) {
    const { sources, arm, now } = this.sandbox
    this.agent = new RealAgent(cluster.kube, cluster.flux)
    this.azure = arm.addCluster({ ...ADDRESS, hasFlux: true, agent: this.agent })
    this.repository = sources.git(`https://github.com/contoso/${name}`)
    this.charts = `https://charts.example.com/${name}`
    this.#gitHost = startGitHost(sources, now)
  }

  /** Commits to `main`, unless told otherwise, and gives the commit. `null` deletes a file or folder. */
  push(files: CommitOptions['files'], options: Omit<CommitOptions, 'files'> = {}): string {
    return this.repository.commit({ files, ...options })
  }

  /** `Chart.yaml` is at the top of `files`. */
  publishChart(files: Files, url = this.charts): void {
    this.cluster.internet.artifacts.publishChart(url, files)
  }

  /**
   * Runs `dist/index.js` in real time, for a push of the head of `main`. Sign-in and the cluster are
   * filled in, and so are `name: shop` and this scene's `namespace`. `undefined` leaves one out.
   */
  async run(
    inputs: Inputs = {},
    { env, ...step }: Partial<Omit<StepOptions, 'inputs'>> = {},
  ): Promise<StepResult> {
    await this.sandbox.listen()
    const result = await runStep(this.sandbox, {
      repository: `contoso/${this.name}`,
      ...step,
      env: { ...toolVariables(await this.#gitHost), ...env },
      inputs: {
        ...this.sandbox.signInInputs(),
        'cluster-id': this.azure.id,
        name: 'shop',
        namespace: this.name,
        ...inputs,
      },
    })
    this.steps.push(result)
    return result
  }

  get(kind: string, name: string, namespace = this.name): Promise<KubeObject | undefined> {
    return this.cluster.kube.get(kind, name, namespace)
  }

  list(kind: string, namespace = this.name): Promise<KubeObject[]> {
    return this.cluster.kube.list(kind, namespace)
  }

  /** Waits until `probe` gives something truthy, and gives that. */
  async until<Value>(what: string, probe: () => Value, seconds = 90) {
    const deadline = Date.now() + seconds * 1000
    for (;;) {
      const value = await probe()
      if (value) return value
      if (Date.now() > deadline) throw new Error(`After ${seconds} s, still not true: ${what}.`)
      await sleep(1000)
    }
  }

  /** The cluster can reach the scene's repositories for as long as `story` takes. */
  async play<Result>(story: (scene: Scene) => Promise<Result>): Promise<Result> {
    const [gitHost, { gitHosts }] = [await this.#gitHost, this.cluster.internet]
    gitHosts.set(this.sandbox.sources, gitHost)
    try {
      return await story(this)
    } finally {
      await this.agent.dispose()
      gitHosts.delete(this.sandbox.sources)
      await Promise.all([gitHost.close(), this.sandbox.dispose()])
    }
  }
}
