import { isDeepStrictEqual } from 'node:util'
import type { RecordedStep, Recording } from './recording.js'
import { labelOf, replay, textsOf } from './replay.js'

/** What an object says while it waits for another. Whether it gets to say so is a race. */
const WAITING =
  /Source artifact not found|has not been reconciled|no artifact available|DependencyNotReady/

const isInMidRun = (texts: string[]) =>
  !texts.some((text) => text.startsWith('Ready|False') && !WAITING.test(text)) &&
  texts.some((text) => /^(Reconciling|Ready\|Unknown)/.test(text))

/** Without what differs between any two runs: measured times, temporary folders, archives' digests. */
export function steadyText(text: string, commits: string[] = []): string {
  return text
    .replace(/(passed in|failed after) [\d.]+\S*?s\b/, '$1 a while')
    .replace(/\/tmp\/(kustomization|helmchart)[\w-]*/g, '/tmp/$1')
    .replace(/(spec\.template: Invalid value: ).*(: field is immutable)/s, '$1…$2')
    .replace(/(?<=sha256:|\+)[0-9a-f]{12,}/g, (hex) =>
      commits.some((id) => id.startsWith(hex)) ? hex : 'digest',
    )
}

/** The failures that ARM shows as these steps end. An applied object comes after its kustomization. */
export function failuresIn(steps: RecordedStep[]) {
  return steps
    .flatMap(({ reported }) => reported.statuses)
    .flatMap(({ statusConditions, ...object }) =>
      statusConditions.map((one) => ({ ...object, ...one })),
    )
    .filter(({ type, status }) => type === 'Ready' && status === 'False')
    .filter(({ reason, message }) => !WAITING.test(reason + message))
}

/**
 * What two runs of one scene must agree on. Flux's own timers start runs at moments of their own,
 * so the texts are compared over the whole scene, and each step by how its last whole run ended.
 */
function essenceOf({ steps }: Recording, played: RecordedStep[], unwatched: string[]) {
  const commits = steps.flatMap((step) =>
    step.do.flatMap((event) => ('id' in event ? event.id : [])),
  )
  const steady = (text: string) => steadyText(text, commits)
  const ignored = new Set(unwatched.map(steady))
  const passesThrough: Record<string, string[]> = {}
  const settled = new Map<string, string[]>()
  const stamps = new Map<string, string | undefined>()

  const ends = played.map(({ about, seen = [], reported, running }, index) => {
    // What an object still says while it is being deleted is a race too.
    const remaining = reported.statuses.map(labelOf)
    for (const { object, conditions } of seen.filter(({ object }) => remaining.includes(object))) {
      if (conditions && !isInMidRun(conditions)) settled.set(object, conditions)
      for (const text of steps[index]!.seen ? (conditions ?? []).map(steady) : []) {
        if (WAITING.test(text) || ignored.has(`${object} ${text}`)) continue
        const texts = (passesThrough[`${object} ${text.split('|')[0]}`] ??= [])
        if (!texts.includes(text)) texts.push(text)
      }
    }
    const objects = reported.statuses.map((status) => {
      const { kind, appliedBy, helmReleaseProperties, statusConditions } = status
      const [label, texts] = [labelOf(status), textsOf(status)]
      if (!isInMidRun(texts)) settled.set(label, texts)
      const stamp = statusConditions.find(({ type }) => type === 'Ready')?.lastTransitionTime
      // Any run restamps a Kustomization, also one that a timer started.
      const isRestamped = kind === 'Kustomization' || stamp !== stamps.get(label)
      stamps.set(label, stamp)
      const conditions = (settled.get(label) ?? []).map(steady).sort()
      const helmVersion = helmReleaseProperties?.lastRevisionApplied
      return [label, { appliedBy, conditions, isRestamped, helmVersion }]
    })
    const fetched = steady(reported.sourceSyncedCommitId ?? '')
    // A step that only sets the stage may have been cut in the middle of a run.
    return { about, objects: steps[index]!.seen && Object.fromEntries(objects), fetched, running }
  })
  return { passesThrough, ends }
}

/** What the imitation showed in the steps that only set the stage, which no recording holds. */
function unwatchedIn({ steps }: Recording, played: RecordedStep[]): string[] {
  return played
    .flatMap(({ seen = [] }, index) => (steps[index]!.seen ? [] : seen))
    .flatMap(({ object, conditions }) => (conditions ?? []).map((text) => `${object} ${text}`))
}

/**
 * The recording and the imitation, side by side. Some of Flux's steps race each other, so the
 * imitation gets several tries with other delays, and the first that agrees is given.
 */
export function sideBySide(recording: Recording, tries = 60) {
  for (let left = tries; ; left -= 1) {
    const played = replay(recording, (left * 0.618) % 1)
    const unwatched = unwatchedIn(recording, played)
    const [real, imitated] = [recording.steps, played].map((steps) =>
      essenceOf(recording, steps, unwatched),
    )
    if (left === 1 || isDeepStrictEqual(real, imitated)) return { real, imitated }
  }
}
