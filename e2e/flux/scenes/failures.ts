import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Inputs } from '../../../sandbox/runner/step.js'
import type { Condition } from '../../../sandbox/flux/types.js'
import { unreachableWebhook } from '../admission.js'
import type { Watcher } from '../cluster/kubernetes.js'
import { configMap, deployment, folder } from '../manifests.js'
import type { Scenes } from '../play.js'
import type { Scene } from '../scene.js'

// How soon a step ends when something fails. Every setting is the default, so these take minutes.

const SEEDS = [1, 2, 3, 4]
const LIMIT_SECONDS = 90
const FAULT_SECONDS = 20

/** Deploys `web:1`, and gives the function that deploys a change. */
async function deployFirst(scene: Scene, seed: number) {
  const push = (...more: object[]) =>
    scene.push(folder('app', scene.name, deployment('web', 'web:${TAG}'), ...more))
  const run = (inputs: Inputs = {}) => scene.run({ path: './app', prune: true, ...inputs })
  push()
  assert.equal((await run({ substitute: 'TAG=1' })).status, 'ready')
  // Flux runs a new kustomization once more after 30 s.
  await sleep(35_000)
  // The status is as late as in the recordings of Azure.
  scene.agent.delays = { delivery: [2000, 2000], statusLag: [5000, 60_000], seed }
  return { push, run }
}

type First = Awaited<ReturnType<typeof deployFirst>>

/** Breaks an image, and gives the step's inputs. */
type Break = (first: First) => Promise<Inputs>
/** Makes a sound change meet a fault that passes by itself. */
type BriefFault = (scene: Scene, first: First) => Promise<unknown>

const BREAKS: Record<string, Break> = {
  async commit({ push }) {
    push(deployment('api', 'api:broken'))
    return {}
  },
  async variable({ push }) {
    push(configMap('more', {}))
    return { substitute: 'TAG=broken' }
  },
  async both({ push }) {
    push(deployment('api', 'api:broken'))
    return { substitute: 'TAG=2' }
  },
  // The routine run falls due 600 s after the last, which is during the health check.
  async routine({ push }) {
    await sleep(400_000)
    push(deployment('api', 'api:broken'))
    return {}
  },
}

async function playBreak(scene: Scene, breakImage: Break, seed: number): Promise<void> {
  const first = await deployFirst(scene, seed)
  const inputs = await breakImage(first)
  let failedAt = NaN
  // With a new variable, Flux may first fail on the old commit. A sound change can do that too.
  const commit = scene.repository.resolve('main')
  let isChecking = false
  const note: Watcher = ({ metadata, status }) => {
    if (metadata.namespace !== scene.name) return
    const health: Condition | undefined = status?.conditions?.find(
      ({ type }: Condition) => type === 'Healthy',
    )
    isChecking ||= health?.message.includes(`${commit} with a timeout`) === true
    if (isChecking && health?.reason === 'HealthCheckFailed') failedAt ||= Date.now()
  }
  scene.cluster.flux.watchers.add(note)
  const { status, error } = await first.run(inputs)
  const seconds = Math.round((Date.now() - failedAt) / 1000)
  const isNamed = new RegExp(`Deployment[ /]${scene.name}/`).test(error)
  console.log(
    `${scene.name}: ${status} ${seconds} s after the first failed health check, ${isNamed ? 'naming' : 'not naming'} the workload.`,
  )
  assert.deepEqual([status, isNamed, seconds <= LIMIT_SECONDS], ['failed', true, true])
}

const BRIEF_FAULTS: Record<string, BriefFault> = {
  async webhook({ name, cluster: { kube } }, { push }) {
    const webhook = unreachableWebhook(name)
    await kube.apply(webhook)
    push(configMap('more', {}))
    await sleep(FAULT_SECONDS * 1000)
    await kube.remove(webhook.kind, name)
  },
}

async function playBriefFault(scene: Scene, cause: BriefFault, seed: number): Promise<void> {
  const first = await deployFirst(scene, seed)
  const fault = cause(scene, first)
  await sleep(1000)
  const [{ status, elapsedMs }] = await Promise.all([first.run(), fault])
  console.log(`${scene.name}: ${status} after ${Math.round(elapsedMs / 1000)} s.`)
  assert.equal(status, 'ready')
}

function seeded<Kind>(
  prefix: string,
  kinds: Record<string, Kind>,
  play: (scene: Scene, kind: Kind, seed: number) => Promise<void>,
): Scenes {
  const entries = Object.entries(kinds).flatMap(([name, kind]) =>
    SEEDS.map((seed) => [`${prefix}-${name}-${seed}`, (scene: Scene) => play(scene, kind, seed)]),
  )
  return Object.fromEntries(entries)
}

export const FAILURES: Scenes = {
  ...seeded('failure', BREAKS, playBreak),
  ...seeded('brief', BRIEF_FAULTS, playBriefFault),
}
