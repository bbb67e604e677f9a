import { expect, it } from 'vitest'
import { AREAS, findSymptom } from '../../src/diagnosis/symptoms/table.js'
import { failuresIn } from '../evidence/real-flux/essence.js'
import type { RecordedStep, Recording } from '../evidence/real-flux/recording.js'
import { RECORDINGS } from '../evidence/real-flux/replay.js'

/** Rows whose errors need Azure, an SSH server, a kubelet, or a rival Helm. No recording has them. */
const NOT_PROVOKED = [
  'Entra refuses the credentials of a blob container',
  "Flux's workload identity does not work",
  'Azure DevOps refuses ssh-rsa',
  'The generated SSH key is not yet allowed',
  'Helm is stuck in an earlier operation',
  'An image cannot be pulled',
  'A container keeps crashing',
]

/** The row that each failure of a step gets. */
function rowsOf({ name, steps }: Recording, step: RecordedStep, isPreview = false) {
  const writes = steps.flatMap((one) =>
    one.do.flatMap((event) => ('put' in event ? event.put : [])),
  )
  const { scope, gitRepository } = writes.at(-1)!
  const isPinned = Boolean(gitRepository?.repositoryRef?.commit)
  const context = { namespace: name, scope: scope ?? 'cluster', isPinned, isPreview }
  return failuresIn([step]).map(({ kind, namespace, name, appliedBy, reason, message }) => {
    const after = appliedBy ? [appliedBy.name] : []
    const objects = [{ kind, namespace, name, state: 'failed', after }] as const
    const object = `${kind} ${namespace}/${name}`
    const text = `${reason}: ${message}`.toLowerCase()
    const origin = { speaker: 'flux', kind, isStalled: false } as const
    return (
      findSymptom({ ...context, text, origin, object, objects })?.title ??
      `No row for ${kind} ${reason}`
    )
  })
}

const STEPS = RECORDINGS.flatMap((recording) =>
  recording.steps.map((step) => ({ recording, step })),
)

it.each(STEPS.filter(({ step }) => step.symptom))(
  'knows the real error of $recording.name',
  ({ recording, step }) => expect(rowsOf(recording, step).at(-1)).toBe(step.symptom),
)

it('has a row for every recorded error, and a recorded error for every row about Flux', () => {
  const found = new Set(
    STEPS.flatMap(({ recording, step }) =>
      [false, true].flatMap((is) => rowsOf(recording, step, is)),
    ),
  )
  const rows = AREAS.filter(({ speakers }) => speakers.some((one) => /source|helm/.test(one)))
    .flatMap(({ symptoms }) => symptoms.map(({ title }) => title))
    .filter((title) => !NOT_PROVOKED.includes(title))
  expect([...found].sort()).toEqual(rows.sort())
})
