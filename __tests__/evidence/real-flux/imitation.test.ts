import { expect, it } from 'vitest'
import { failuresIn, sideBySide, steadyText } from './essence.js'
import { RECORDINGS, replay } from './replay.js'

/** What the sandbox lacks for these scenes. */
const NOT_IMITATED: Record<string, string> = {
  'kustomization-failed-prune': 'admission policies',
  'nested-stalled': 'CEL',
}

/** The scenes named `error-…` end in mid-run, so only their error is compared. These it can give. */
const ERRORS = `applier beta branch build chart-access chart-name chart-version file health
  helm-timeout immutable invalid namespace no-namespace no-repository path pull reference scope
  semver values variable`.split(/\s+/)

const whole = RECORDINGS.filter(({ name }) => !name.startsWith('error-') && !NOT_IMITATED[name])

it.each(whole)('does what real Flux did in $name', (recording) => {
  const { real, imitated } = sideBySide(recording)
  expect(imitated).toEqual(real)
})

it.each(ERRORS)("has real Flux's words for error-%s", (error) => {
  const recording = RECORDINGS.find(({ name }) => name === `error-${error}`)!
  const last = recording.steps.at(-1)!
  const steps = [...recording.steps.slice(0, -1), { ...last, until: last.until + 40 }]
  const [real, imitated] = [recording.steps, replay({ ...recording, steps }, 0.1)].map((steps) =>
    failuresIn(steps.slice(-1)).map(({ reason, message }) => steadyText(`${reason} ${message}`)),
  )
  expect(imitated).toContain(real!.at(-1))
})
