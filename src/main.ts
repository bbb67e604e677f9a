import { githubRunner } from './action/github-runner.js'
import { run } from './action/run.js'

const exitCode = await run(githubRunner())
// A request that was given up on must not hold the step open, but the log has to be out first.
process.stdout.write('', () => process.exit(exitCode))
