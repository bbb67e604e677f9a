// The live check, as .github/workflows/live.yml runs it. See docs/contributing/live-check.md.
import { appendFileSync, writeFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { cleanUpOnly, runLiveCheck } from './check.js'
import { messageOf, renderFindings } from './findings.js'
import { Recorder } from './recording.js'

const { env } = process
try {
  const { values } = parseArgs({ options: { 'clean-up': { type: 'boolean' } } })
  const real = { env, fetch, now: Date.now, sleep: setTimeout, print: console.log }
  const recording = env.RECORDING_FILE && { file: env.RECORDING_FILE, recorder: new Recorder(real) }
  const surroundings = recording ? recording.recorder.surroundings : real
  const findings = values['clean-up']
    ? await cleanUpOnly(surroundings)
    : await runLiveCheck(surroundings, env.SHORT_CHECK === 'true')
  const text = renderFindings(findings)
  console.log(`\n${text}`)
  if (env.GITHUB_STEP_SUMMARY) {
    appendFileSync(env.GITHUB_STEP_SUMMARY, `\n\n# Live check\n\n${text}`)
  }
  if (recording) writeFileSync(recording.file, recording.recorder.text())
  process.exitCode = findings.some(({ holds }) => holds === false) ? 1 : 0
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
