import { runAction } from './hosts/github-action/action.js'
import { githubRunner } from './hosts/github-action/runner.js'

// The bundle's one entry. dist/index.js and dist/cli.js each call one of its functions.

// By default V8 lets both generations of a large fleet's heap grow to several times what is live.
// A short run starts faster without these limits, so they come a little later.
setTimeout(() => {
  void import('node:v8').then(({ setFlagsFromString }) => {
    setFlagsFromString('--heap-growing-percent=25')
    setFlagsFromString('--semi-space-growth-factor=1')
  })
}, 500).unref()

export async function startAction(): Promise<void> {
  exit(await runAction(githubRunner()))
}

/** Its code is loaded on demand, so that the action never pays for it. */
export async function startCommandLine(packageFolder: string): Promise<void> {
  const { commandLine } = await import('./cli.js')
  exit(await commandLine(packageFolder))
}

/** A request that was given up on must not hold the process open, but the log has to be out first. */
function exit(code: number): void {
  process.stderr.write('', () => process.stdout.write('', () => process.exit(code)))
}
