// The live check against the sandbox: `npm run live:sandbox`. RECORDING_FILE keeps its recording.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { runLiveCheck } from './check.js'
import { renderFindings } from './findings.js'
import { Recorder } from './recording.js'
import { openRehearsal } from './rehearsal.js'

// Tests have no type annotations, so the compiler must not follow this import.
const REPLAY = new URL('../../__tests__/evidence/replay.ts', import.meta.url).href

console.log('This is the sandbox, so it shows that the check works, and nothing about Azure.')
const { surroundings, cluster, git, leaksIn, close } = await openRehearsal({}, (line) => {
  if (!/^::(add-mask|debug)::/.test(line)) console.log(line.replace(/^::/, ''))
})
try {
  const recorder = new Recorder(surroundings)
  const startedAt = surroundings.now()
  const findings = await runLiveCheck(recorder.surroundings)
  console.log(`\n${renderFindings(findings)}`)
  const minutes = Math.round((surroundings.now() - startedAt) / 60_000)
  console.log(`On the sandbox's clock, that took ${minutes} minutes.`)
  assert.deepEqual([cluster.fluxNames(), cluster.extensionNames()], [[], []])
  assert.deepEqual([...git.branches().keys()], ['main'])

  const text = recorder.text()
  if (process.env.RECORDING_FILE) writeFileSync(process.env.RECORDING_FILE, text)
  assert.deepEqual(leaksIn(text), [])
  const { exchanges, repository } = JSON.parse(text)
  const { replay } = await import(REPLAY)
  assert.deepEqual(await replay(exchanges, {}, repository), [])
  console.log(`The recording holds no id or secret, and its ${exchanges.length} exchanges replay.`)
  process.exitCode = findings.some(({ holds }) => holds === false) ? 1 : 0
} finally {
  await close()
}
