import { healthyApp } from '../../sandbox/sources/manifests.js'
import { MINUTE, STEP, truthOf } from '../kinds/helpers.js'
import { APP_PATH, createWorld, type Inputs, type World } from '../support/world.js'

export const FILES = healthyApp(APP_PATH, { image: 'registry.example/app:${TAG}' })
export const SHOP = { name: 'shop', 'poll-interval': '1m' }
export const ROLLBACK = { ...SHOP, command: 'rollback' }

export const tagOf = (world: World) =>
  truthOf(world)
    .objects.find(({ image }) => image)
    ?.image?.split(':')[1]

/** A world in which each of these tags was released, each from a commit of its own. */
export async function released(tags: string[], inputs: Inputs = {}) {
  const world = createWorld({ files: FILES })
  const commits: Record<string, string> = {}
  async function release(tag: string, more: Inputs = {}) {
    commits[tag] = world.repository.commit({ files: { VERSION: tag }, message: `Release ${tag}` })
    const step = await world.run({ ...STEP, ...SHOP, substitute: `TAG=${tag}`, ...inputs, ...more })
    world.advance(15 * MINUTE)
    return step
  }
  for (const tag of tags) await release(tag)
  return { world, commits, release, records: world.project.deployments }
}
