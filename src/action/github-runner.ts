import * as core from '@actions/core'
import { Failure } from '../core/problem.js'
import type { Runner } from './runner.js'

/** The machine of a real job. */
export function githubRunner(): Runner {
  const cancellation = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cancellation.abort())
  return {
    env: process.env,
    cancellation: cancellation.signal,
    idToken,
    print: core.info,
    debug: core.debug,
    annotate: (level, text, file) =>
      core[level](text, { file: file?.path, startLine: file?.line, startColumn: file?.column }),
    mask: core.setSecret,
    setOutput: core.setOutput,
    writeSummary: async (markdown) => void (await core.summary.addRaw(markdown).write()),
  }
}

async function idToken(audience: string): Promise<string> {
  if (process.env.ACTIONS_ID_TOKEN_REQUEST_URL) return core.getIDToken(audience)
  throw new Failure({
    message: 'The job may not ask GitHub for an OIDC token: it lacks `id-token: write`.',
    remedy:
      'Add `permissions: { id-token: write, contents: read }` to the job. Runs from forks never get it.',
  })
}
