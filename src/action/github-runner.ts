import * as core from '@actions/core'
import type { Runner } from './runner.js'

/** The machine of a real job. */
export function githubRunner(): Runner {
  const cancellation = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cancellation.abort())
  return {
    env: process.env,
    cancellation: cancellation.signal,
    idToken: core.getIDToken,
    print: core.info,
    debug: core.debug,
    annotate: (level, text, file) =>
      core[level](text, { file: file?.path, startLine: file?.line, startColumn: file?.column }),
    mask: core.setSecret,
    setOutput: core.setOutput,
    writeSummary: async (markdown) => void (await core.summary.addRaw(markdown).write()),
  }
}
