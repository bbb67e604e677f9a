import { writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import {
  RECORDING_START,
  type RecordedEvent,
  type RecordedStep,
  type RunningObject,
  type Sighting,
} from '../../../__tests__/evidence/real-flux/recording.js'
import type { Condition, FluxProperties, Reported } from '../../../sandbox/flux/types.js'
import type { CommitOptions } from '../../../sandbox/sources/git-repository.js'
import type { Files } from '../../../sandbox/sources/server.js'
import type { Controller } from '../cluster/controllers.js'
import type { KubeObject, Watcher } from '../cluster/kubernetes.js'
import { folder } from '../manifests.js'
import type { Scenes } from '../play.js'
import type { Scene } from '../scene.js'
import { imageOf, isHealthy } from '../workloads.js'

export type Scripts = Record<string, (recorder: Recorder) => Promise<unknown>>

export interface StepOptions {
  /** The step lasts at least this long, and then until Flux has settled. */
  seconds?: number
  /** It lasts until an object has a condition like this one. */
  until?: RegExp
  /** It does not wait for Flux to settle. */
  isCut?: boolean
  /** The row of the diagnosis that it provokes. It ends as soon as ARM shows a failure. */
  symptom?: string
}

const FOLDER = new URL('../../../__tests__/evidence/real-flux/recordings/', import.meta.url)
const KINDS = ['Deployment', 'StatefulSet', 'Job', 'ConfigMap', 'PersistentVolumeClaim']
const QUIET_SECONDS = 6
const STAMP = /\d{4}-\d\d-\d\dT[\d:.]+\+00:00/g

/** Names a step that only sets the stage, and whose sightings are not saved. */
export const SET_UP = 'The stage is set'

/** Flux's shortest timeout, and a retry that no step waits for. */
export const APP = { path: './app', prune: true, timeoutInSeconds: 30 }

function isBusy({ spec, status }: KubeObject): boolean {
  const conditions: Condition[] = status?.conditions ?? []
  const ready = conditions.find(({ type }) => type === 'Ready')?.status
  const isRunning = conditions.some(({ reason }) => reason === 'Progressing')
  return !spec.suspend && ready !== 'False' && (ready === 'Unknown' || isRunning)
}

/** Any but a wait for the source or the chart. */
function showsFailure({ statuses }: Reported): boolean {
  const conditions = statuses.flatMap(({ statusConditions }) => statusConditions)
  return conditions.some(
    ({ type, status, message }) =>
      type === 'Ready' &&
      status === 'False' &&
      !/artifact not found|not been reconciled/.test(message),
  )
}

/** One line for each event and sighting, so that a new recording gives a readable diff. */
function format(name: string, controllers: string, steps: RecordedStep[]): string {
  const field = ([key, value]: [string, unknown]): string =>
    Array.isArray(value)
      ? `"${key}":[\n${value.map((item) => JSON.stringify(item)).join(',\n')}]`
      : `"${key}":${JSON.stringify(value)}`
  const texts = steps.map((step) => `{${Object.entries(step).map(field).join(',\n')}}`)
  return `{"name":"${name}","controllers":"${controllers}","steps":[\n${texts.join(',\n')}]}\n`
}

/** Does things to a scene with no action in between, and notes what Flux makes of them. */
export class Recorder {
  readonly name: string
  /** The newest commit. */
  head = ''
  readonly #start = Math.floor(Date.now() / 1000) * 1000
  readonly #steps: RecordedStep[] = []
  readonly #conditions = new Map<string, string[] | null>()
  #uids = new Map<string, string>()
  #events: RecordedEvent[] = []
  #seen: Sighting[] = []
  #properties: FluxProperties
  #stepStart = 0

  constructor(readonly scene: Scene) {
    this.name = scene.name
    this.#properties = { namespace: scene.name, kustomizations: { app: APP } }
    scene.agent.delays = { delivery: [0, 0], statusLag: [0, 0], seed: 1 }
    scene.cluster.flux.watchers.add(this.#note)
  }

  commit(files: CommitOptions['files'], options: Omit<CommitOptions, 'files'> = {}): string {
    this.head = this.scene.push(files, options)
    this.#add({ commit: { files, ...options }, id: this.head })
    return this.head
  }

  tag(tag: string, annotated = false): void {
    this.scene.repository.tag(tag, this.head, { annotated })
    this.#add({ tag, commit: this.head, annotated })
  }

  /** Writes the properties of the last write, with these in their place. */
  put(changes: FluxProperties): void {
    this.#properties = { ...this.#properties, ...changes }
    this.scene.agent.submit('shop', this.#properties)
    this.#add({ put: this.#properties })
  }

  /** A `put` whose source is the scene's repository at this ref. */
  putRef(repositoryRef: object, changes: FluxProperties = {}): void {
    const { url } = this.scene.repository
    this.put({ ...changes, gitRepository: { url, repositoryRef, ...changes.gitRepository } })
  }

  /** Commits, and pins the configuration to that commit. */
  pin(files: CommitOptions['files'], changes: FluxProperties = {}): void {
    this.putRef({ branch: 'main', commit: this.commit(files) }, changes)
  }

  remove(): void {
    this.scene.agent.remove('shop')
    this.#add({ remove: true })
  }

  publish(files: Files, url = this.scene.charts): void {
    this.scene.publishChart(files, url)
    this.#add({ publish: { url, files } })
  }

  push(url: string, tag: string, files: Files): string {
    const digest = this.scene.cluster.internet.artifacts.pushArtifact(url, tag, files)
    this.#add({ push: { url, tag, files }, digest })
    return digest
  }

  requireKey(password: string): void {
    this.scene.repository.requireCredentials({ password })
    this.#add({ requireKey: password })
  }

  restart(controller: Controller): Promise<void> {
    this.#add({ restart: controller })
    return this.scene.cluster.restart(controller)
  }

  /** The files of `./app` with these objects. */
  app(...objects: object[]): Files {
    return folder('app', this.name, ...objects)
  }

  /** One whole step: `./app` gets these objects, and is pinned. */
  deploy(about: string, objects: object[], options?: StepOptions): Promise<void> {
    this.pin(this.app(...objects))
    return this.watch(about, options)
  }

  /** Ends the step. */
  async watch(about: string, options: StepOptions = {}): Promise<void> {
    const { seconds = 0, until, isCut, symptom } = options
    if (this.#events.length === 0) this.#stepStart = this.#now()
    await sleep(seconds * 1000)
    const isSeen = (): boolean =>
      this.#seen.some((one) => one.conditions?.some((text) => until?.test(text)))
    if (until) await this.scene.until(`${until} is seen`, isSeen, 180)
    if (symptom) {
      await this.scene.until(
        'ARM shows a failure',
        () => showsFailure(this.scene.agent.reported('shop')),
        180,
      )
    }
    const isSettled = (): boolean =>
      this.#now() - (this.#seen.at(-1)?.at ?? this.#stepStart) > QUIET_SECONDS &&
      !this.scene.agent.fluxObjects().some(isBusy)
    if (!isCut && !symptom) {
      await this.scene.until(`Flux has settled after: ${about}`, isSettled, 180)
    }
    const reported = JSON.stringify(this.scene.agent.reported('shop')).replace(STAMP, (stamp) =>
      new Date(Date.parse(stamp) - this.#start + RECORDING_START)
        .toISOString()
        .replace(/(\.000)?Z/, '+00:00'),
    )
    const step = {
      ...{ about, ...(symptom && { symptom }), at: this.#stepStart, do: this.#events },
      ...(about !== SET_UP && { seen: this.#seen }),
      ...{ until: this.#now(), reported: JSON.parse(reported) },
    }
    this.#events = []
    this.#seen = []
    this.#steps.push({ ...step, running: await this.#running() })
  }

  save(): void {
    this.scene.cluster.flux.watchers.delete(this.#note)
    // In a pod, the controllers' temporary folder is /tmp.
    const text = format(this.name, this.scene.cluster.label, this.#steps)
    writeFileSync(
      new URL(`${this.name}.json`, FOLDER),
      text.replace(/[\w/.-]*\/api-server-\w+/g, '/tmp'),
    )
  }

  #now(): number {
    return Math.round((Date.now() - this.#start) / 100) / 10
  }

  #add(event: RecordedEvent): void {
    if (this.#events.push(event) === 1) this.#stepStart = this.#now()
  }

  readonly #note: Watcher = ({ kind, metadata, status }, isGone) => {
    if (metadata.namespace !== this.name || kind === 'HelmChart') return
    const object = `${kind}/${metadata.name}`
    const texts = (status?.conditions ?? []).map((condition: Condition) =>
      [condition.type, condition.status, condition.reason, condition.message].join('|'),
    )
    const conditions = isGone ? null : texts
    if (isDeepStrictEqual(conditions, this.#conditions.get(object))) return
    this.#conditions.set(object, conditions)
    this.#seen.push({ at: this.#now(), object, conditions })
  }

  async #running(): Promise<Record<string, RunningObject>> {
    const objects = (await Promise.all(KINDS.map((kind) => this.scene.list(kind)))).flat()
    const before = this.#uids
    this.#uids = new Map()
    const running: Record<string, RunningObject> = {}
    for (const object of objects.filter(({ metadata }) => metadata.name !== 'kube-root-ca.crt')) {
      const [key, { uid }] = [`${object.kind}/${object.metadata.name}`, object.metadata]
      const image = imageOf(object)
      this.#uids.set(key, uid)
      running[key] = {
        ...(image && { image, healthy: isHealthy(object) }),
        ...((before.get(key) ?? uid) !== uid && { isReplaced: true }),
      }
    }
    return running
  }
}

/** Each of these scenes saves its recording when it ends. */
export function recordingScenes(scripts: Scripts): Scenes {
  const entries = Object.entries(scripts).map(([name, script]): [string, Scenes[string]] => [
    name,
    async (scene) => {
      const recorder = new Recorder(scene)
      await script(recorder)
      recorder.save()
    },
  ])
  return Object.fromEntries(entries)
}
