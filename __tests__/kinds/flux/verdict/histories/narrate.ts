import type { ObjectStatus, RunTruth, Truth } from '../../../../../sandbox/flux/types.js'
import type { Played } from './play.js'

/** How much of the time before and after the step is told. */
const MARGIN = 6 * 60_000

function describeRun(run: RunTruth | undefined): string {
  return run ? `${run.revision} ${run.path} ${run.substitute.TAG ?? ''}`.trim() : 'nothing'
}

function truthLines({ specVersion, fetched, sourceError, kustomizations }: Truth) {
  const lines = Object.entries(kustomizations).map(
    ([key, { applied, failure, objects, isStale }]) => {
      const unwell = objects.filter(({ health }) => health !== 'healthy')
      const notes = [
        ...unwell.map(({ kind, name, health }) => `${kind}/${name} ${health}`),
        ...(isStale ? ['stale'] : []),
        ...(failure ? [`${failure.reason} at ${describeRun(failure)}`] : []),
      ]
      return [`truth ${key}`, [`runs ${describeRun(applied)}`, ...notes].join('; ')] as const
    },
  )
  const source = `write ${specVersion}, fetched ${fetched}${sourceError ? ', failing' : ''}`
  return [['truth source', source] as const, ...lines]
}

function statusLine({ kind, name, statusConditions }: ObjectStatus, startedAt: number) {
  const conditions = statusConditions
    .filter(({ type }) => ['Stalled', 'Reconciling', 'Ready'].includes(type))
    .map(({ type, status, reason, message, lastTransitionTime }) => {
      const stamp = (Date.parse(lastTransitionTime) - startedAt) / 1000
      return `${type}=${status} ${reason} [${stamp}] ${message.trim().slice(0, 140)}`
    })
  return [`  ARM ${kind}/${name}`, conditions.join(' | ')] as const
}

/** One history for a reader: truth, statuses and requests in order of time. */
export function narrate(played: Played): string {
  const { revisions, result, startedAt, endedAt, moments } = played
  const events = [
    { at: startedAt, text: '=== the step starts' },
    ...result.requests
      .filter(({ service }) => service === 'arm')
      .map(({ time, method, path }) => ({
        at: time,
        text: `    ${method} ${path.includes('/operations/') ? 'operation' : path.split('/').at(-1)}`,
      })),
  ]
  const told = new Map<string, string>()
  const first = moments.findLastIndex(({ at }) => at <= startedAt - MARGIN)
  for (const { at, truth, reported } of moments.slice(Math.max(first, 0))) {
    const statuses = reported.statuses.map((status) => statusLine(status, startedAt))
    const count = ['  ARM statuses', String(statuses.length)] as const
    for (const [subject, text] of [...truthLines(truth), count, ...statuses]) {
      if (told.get(subject) !== text) events.push({ at, text: `${subject}: ${text}` })
      told.set(subject, text)
    }
  }
  events.push({ at: endedAt, text: `=== the step ends ${result.status}` })

  const timeline: string[] = []
  let previous: string | undefined
  for (const { at, text } of events.sort((left, right) => left.at - right.at)) {
    const seconds = ((at - startedAt) / 1000).toFixed(1)
    if (text === previous) timeline.push(`${timeline.pop()} ${seconds}`)
    else timeline.push(`${seconds.padStart(7)} ${text}`)
    previous = text
  }
  const story = [...timeline, '', result.log, result.error].join('\n')
  return story.replace(/\b[0-9a-f]{7,64}\b/g, (hex) => {
    const isIt = (id: string) => id.replace('sha256:', '').startsWith(hex)
    const [name] = Object.entries(revisions).find(([, id]) => isIt(id)) ?? []
    return name ? `#(${name})` : hex
  })
}
