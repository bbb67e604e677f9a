// The live check against the sandbox: `npm run live:sandbox`.
import assert from 'node:assert/strict'
import { runLiveCheck } from './check.js'
import { renderFindings } from './findings.js'
import { openRehearsal } from './rehearsal.js'

console.log('This is the sandbox, so it shows that the check works, and nothing about Azure.')
const { surroundings, cluster, git, close } = await openRehearsal({}, (line) => {
  if (!/^::(add-mask|debug)::/.test(line)) console.log(line.replace(/^::/, ''))
})
try {
  const findings = await runLiveCheck(surroundings)
  console.log(`\n${renderFindings(findings)}`)
  assert.deepEqual([cluster.fluxNames(), cluster.extensionNames()], [[], []])
  assert.deepEqual([...git.branches().keys()], ['main'])
  process.exitCode = findings.some(({ holds }) => holds === false) ? 1 : 0
} finally {
  await close()
}
