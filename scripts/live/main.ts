// The live check, as .github/workflows/live.yml runs it. See docs/live-check.md.
import { appendFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { cleanUpOnly, runLiveCheck } from './check.js'
import { messageOf, renderFindings } from './findings.js'

const { env } = process
try {
  const { values } = parseArgs({ options: { 'clean-up': { type: 'boolean' } } })
  const run = values['clean-up'] ? cleanUpOnly : runLiveCheck
  const findings = await run({ env, fetch, now: Date.now, sleep: setTimeout, print: console.log })
  const text = renderFindings(findings)
  console.log(`\n${text}`)
  if (env.GITHUB_STEP_SUMMARY) {
    appendFileSync(env.GITHUB_STEP_SUMMARY, `\n\n# Live check\n\n${text}`)
  }
  process.exitCode = findings.some(({ holds }) => holds === false) ? 1 : 0
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
