import pLimit from 'p-limit'
import { enterLoopbackNamespace } from '../isolation.js'
import { withRealCluster } from './cluster/cluster.js'
import { CONTROLLERS, findControllerSets } from './cluster/controllers.js'
import { Scene } from './scene.js'

/** By name, which must do as a namespace's. A scene fails by throwing. */
export type Scenes = Record<string, (scene: Scene) => Promise<unknown>>

export const NO_CONTROLLERS = `No folder on PATH has ${CONTROLLERS.join(', ')}. See docs/contributing/sandbox.md.`

async function playOne(scene: Scene, story: Scenes[string]): Promise<boolean> {
  const startedAt = Date.now()
  const heading = (): string =>
    `${scene.name} (${scene.cluster.label}, ${Math.round((Date.now() - startedAt) / 1000)} s)`
  try {
    await scene.play(story)
    console.log(`ok     ${heading()}`)
    return true
  } catch (error) {
    const step = scene.steps.at(-1)
    const lastStep = step ? [`The last step ended ${step.status}:`, step.log, step.error] : []
    const details = [error instanceof Error ? error.stack : error, ...lastStep].join('\n')
    console.log(`FAILED ${heading()}\n${details.replace(/^/gm, '    ')}`)
    return false
  }
}

/**
 * Plays the scenes side by side, on a new cluster for each set of controllers on PATH. It first
 * starts the script again in a network that has only loopback. A failure sets the exit code.
 */
export async function playScenes(scenes: Scenes, { parallel = 12 } = {}): Promise<void> {
  const sets = findControllerSets()
  if (sets.length === 0) throw new Error(NO_CONTROLLERS)
  enterLoopbackNamespace()
  for (const set of sets) {
    const results = await withRealCluster(set, (cluster) =>
      pLimit(parallel).map(Object.entries(scenes), ([name, story]) =>
        playOne(new Scene(name, cluster), story),
      ),
    )
    const passed = results.filter(Boolean).length
    console.log(`${passed} of ${results.length} scenes passed with the controllers in ${set.bin}.`)
    if (passed < results.length) process.exitCode = 1
  }
}
