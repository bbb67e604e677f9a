import { readdirSync, readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { createAgent } from '../../../sandbox/flux/agent.js'
import { seededRandom } from '../../../sandbox/flux/simulation.js'
import type { ObjectStatus, ObjectTruth, Reported } from '../../../sandbox/flux/types.js'
import type { Files } from '../../../sandbox/sources/server.js'
import { createSources } from '../../../sandbox/sources/sources.js'
import { type RecordedEvent, type RecordedStep, type Recording } from './recording.js'
import { RECORDING_START, type RunningObject, type Sighting } from './recording.js'

const FOLDER = new URL('recordings/', import.meta.url)

export const RECORDINGS = readdirSync(FOLDER).map(
  (file) => JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')) as Recording,
)

/** What the real cluster takes, from idle to busy, with no agent in between. */
const TIMING = {
  delivery: 0,
  statusLag: 0,
  fetch: [300, 3000],
  step: [20, 2000],
  rollout: [2000, 8000],
} as const
const RUNNING_KINDS = ['Deployment', 'StatefulSet', 'Job', 'ConfigMap', 'PersistentVolumeClaim']
const RESTART = 3000

export const labelOf = ({ kind, name }: ObjectStatus | ObjectTruth) => `${kind}/${name}`
export const textsOf = ({ statusConditions }: ObjectStatus) =>
  statusConditions.map(({ type, status, reason, message }) =>
    [type, status, reason, message].join('|'),
  )

/**
 * Does on the simulated Flux what was done on the real one, at the same times, and records it alike.
 * `load` says how busy the cluster is, from 0 to 1.
 */
export function replay({ name, steps }: Recording, load: number): RecordedStep[] {
  let now = RECORDING_START
  const sources = createSources(() => now)
  const repository = sources.git(`https://github.com/contoso/${name}`)
  const random = seededRandom(Math.round(load * 1000))
  const dice = () => Math.min(load * 2 * random(), 1)
  const agent = createAgent({ sources, timing: { ...TIMING, dice } })

  function publish({ url, files }: { url: string; files: Files }): void {
    const { name, version } = parse(files['Chart.yaml']!)
    sources.charts(url).publish({ files })
    if (url.startsWith('oci://')) sources.oci(`${url}/${name}`).push({ tag: version, files })
  }

  function happen(event: RecordedEvent): void {
    if ('id' in event) repository.commit(event.commit)
    else if ('tag' in event) repository.tag(event.tag, event.commit, event)
    else if ('put' in event) agent.submit('shop', event.put, now)
    else if ('remove' in event) agent.remove('shop', now)
    else if ('publish' in event) publish(event.publish)
    else if ('push' in event) sources.oci(event.push.url).push({ ...event.push, ...event })
    else if ('requireKey' in event) repository.requireCredentials({ password: event.requireKey })
    else agent.trouble({ kind: 'down', name: event.restart, from: now, until: now + RESTART })
  }

  let seen: Sighting[] = []
  const last = new Map<string, string>()
  agent.observe((at) => {
    for (const status of agent.reported('shop', at).statuses) {
      const [object, conditions] = [labelOf(status), textsOf(status)]
      if (last.get(object) === conditions.join()) continue
      last.set(object, conditions.join())
      seen.push({ at: (at - RECORDING_START) / 1000, object, conditions })
    }
  })

  function lookAt(seconds: number): Reported {
    now = RECORDING_START + seconds * 1000
    return agent.reported('shop', now)
  }

  let createdAt = new Map<string, number>()
  return steps.map((step) => {
    lookAt(step.at)
    seen = []
    step.do.forEach(happen)
    const reported = lookAt(step.until)
    const objects = agent
      .truth('shop', now)
      .objects.filter(({ kind, namespace }) => RUNNING_KINDS.includes(kind) && namespace === name)
    const running = objects.map((object): [string, RunningObject] => {
      const { image, health } = object
      const isReplaced = (createdAt.get(labelOf(object)) ?? object.createdAt) !== object.createdAt
      const workload = image && { image, healthy: health === 'healthy' }
      return [labelOf(object), { ...workload, ...(isReplaced && { isReplaced }) }]
    })
    createdAt = new Map(objects.map((object) => [labelOf(object), object.createdAt]))
    return { ...step, seen, reported, running: Object.fromEntries(running) }
  })
}
