import { createAzure } from '../azure/create-azure.js'
import type { Log } from '../core/log.js'
import type { Redactor } from '../core/redactor.js'
import type { RunContext } from '../core/run-context.js'
import { createGitHub } from '../github/github.js'
import { createHistory } from '../github/history.js'
import type { Google } from '../google/google.js'
import type { Intent } from '../intent/intent.js'
import type { Services } from '../rollout/services.js'
import { systemClock } from './clock.js'
import type { Runner } from './runner.js'

export function createServices(
  intent: Intent,
  runner: Runner,
  shared: { run: RunContext; log: Log; redactor: Redactor; onReport: Services['onReport'] },
): Services {
  const { run, log, redactor } = shared
  const { httpClient, fetch, idToken } = runner
  const clock = systemClock(runner.cancellation)
  // GitHub is still told of a run that was cancelled, so its clock goes on.
  const github = createGitHub({ run, token: intent.githubToken, clock: systemClock(), log, fetch })
  let google: Promise<Google> | undefined
  return {
    ...shared,
    clock,
    github,
    history: createHistory(github, run),
    azure: createAzure({ signIn: intent.signIn, clock, log, redactor, idToken, httpClient }),
    google: () =>
      (google ??= import('../google/google.js').then(({ createGoogle }) =>
        createGoogle({ ...intent.google, clock, httpClient }),
      )),
  }
}
