import { seededRandom } from '../../../sandbox/flux/simulation.js'
import { ALL_ROADS, type App, OPTED_OUT, type Part, partsOf, type Road } from './app.js'

export interface Deployment {
  /** What changes, in words. */
  about: string[]
  app: App
  /** Its version of the repository's chart is published a moment before the commit. */
  isPublishedLate?: boolean
  /** Only a tag holds the commit. */
  isOnlyTagged?: boolean
  /** Flux will not deploy this part's change, though nothing is broken. The next deployment mends that. */
  stuck?: Road
}

export interface History {
  isFollowed: boolean
  hasRollback: boolean
  deployments: Deployment[]
}

const LENGTH = 6
/** Roads that a change can take in several ways come up twice as often. */
const ROAD_POOL: Road[] = [...ALL_ROADS, 'job', 'chart-version', 'chart-repository', 'values-from']

export const isBrokenPart = ({ tag }: Part): boolean => tag.includes('broken')

/** Six deployments of one app. The first is sound. */
export function drawHistory(seed: number): History {
  const random = seededRandom(seed)
  const chance = (probability: number): boolean => random() < probability
  const pick = <Item>(items: readonly Item[]): Item =>
    items[Math.floor(random() * items.length)] as Item

  const [isFollowed, hasRollback] = [chance(0.3), chance(0.3)]
  const roads = new Set<Road>([pick(['plain', 'variable'])])
  for (const count = pick([2, 3, 4]); roads.size < count;) roads.add(pick(ROAD_POOL))
  const first: App = {
    parts: Object.fromEntries([...roads].map((road) => [road, { tag: '1', version: 1 }])),
    ...{ path: 'app', timeoutInSeconds: 90, indexReads: 0, edits: 0 },
    ...{
      hasDependsOn: chance(0.6),
      retries: pick([0, 0, 1]),
      interval: pick(['1m', '1h'] as const),
    },
    ...{ hasEmptyValues: true, isFirst: true },
  }
  const lastGood = { ...first.parts }

  function newImage(next: Deployment, road: Road, version: number): void {
    const { app, about } = next
    const before = app.parts[road] as Part
    const canBreak = !OPTED_OUT.includes(road)
    const tag = `${version}${canBreak && chance(0.35) ? '-broken' : chance(0.2) ? '-slow' : ''}`
    const part = (app.parts[road] = { tag, version })
    about.push(`${road}:${tag}`)
    if (next.stuck) return
    if (road === 'chart-repository' && chance(0.5)) {
      next.isPublishedLate = true
      about.push(`published late, read every ${app.interval}`)
      if (app.interval === '1h') next.stuck = road
    }
    const keepsVersion =
      (road === 'chart-version' && chance(0.4)) || (road === 'values-from' && chance(0.7))
    if (keepsVersion && !isBrokenPart(part)) {
      part.version = before.version
      about.push(
        road === 'values-from' ? `only the ConfigMap, read every ${app.interval}` : 'same version',
      )
      if (road === 'chart-version' || app.interval === '1h') next.stuck = road
    }
  }

  const otherChanges: Record<string, (next: Deployment, version: number) => unknown> = {
    'a file that does not parse': ({ app }) => (app.fault = 'does-not-parse'),
    'an object that is refused': ({ app }) => (app.fault = 'is-refused'),
    'only the README': ({ app }) => app.edits++,
    'the same step again': () => {},
    'another timeout': ({ app }, version) => (app.timeoutInSeconds = 90 + 2 * version),
    'another path': ({ app }, version) => (app.path = `app-${version}`),
    'a workload comes or goes': ({ app }, version) =>
      app.parts.extra ? delete app.parts.extra : (app.parts.extra = { tag: `${version}`, version }),
  }

  function drawNext(previous: Deployment, version: number): Deployment {
    const app: App = { ...structuredClone(previous.app), isFirst: false, fault: undefined }
    const next: Deployment = { about: [], app }
    const free = new Set(partsOf(app).map(([road]) => road))
    for (const [road, part] of partsOf(app)) {
      if (road === previous.stuck) {
        if (road === 'chart-repository') app.indexReads += 1
        else part.version = version
        next.about.push(`${road} is pushed on`)
      } else if (!isBrokenPart(part)) {
        lastGood[road] = { ...part }
        continue
      } else if (chance(0.8)) {
        const isRevert = chance(0.4)
        app.parts[road] = isRevert
          ? structuredClone(lastGood[road])
          : { tag: `${version}`, version }
        next.about.push(`${road} is ${isRevert ? 'reverted' : 'mended'}`)
      }
      free.delete(road)
    }
    if (next.about.length > 0 && chance(0.45)) return next

    if (app.parts['chart-version'] && chance(0.25)) {
      app.hasEmptyValues = !app.hasEmptyValues
      next.about.push('empty values come or go')
    } else if (free.size === 0 || chance(0.22)) {
      const [about, change] = pick(Object.entries(otherChanges))
      change(next, version)
      next.about.push(about)
    } else {
      // Every app's first part is a plain one, which would otherwise get most of the changes.
      const changed = new Set([
        pick(free.size > 1 ? [...free].slice(1) : [...free]),
        ...(chance(0.5) ? [pick([...free])] : []),
      ])
      for (const road of changed) newImage(next, road, version)
      if (chance(0.5)) app.edits += 1
      if (!isFollowed && chance(0.06)) {
        app.edits += 1
        next.isOnlyTagged = true
        next.about.push('only a tag holds the commit')
      }
    }
    return next
  }

  let last: Deployment = { about: [`first: ${[...roads].join(', ')}`], app: first }
  const deployments = [last]
  while (deployments.length < LENGTH) {
    deployments.push((last = drawNext(last, deployments.length + 1)))
  }
  return { isFollowed, hasRollback, deployments }
}
