import * as core from '@actions/core'
import type { Host } from '../../commands/run.js'
import type { LogOutput } from '../log.js'

/** All that the action needs from the machine it runs on. */
export interface Runner extends LogOutput, Pick<Host, 'cancellation' | 'httpClient' | 'idToken'> {
  /** `INPUT_*`, `GITHUB_*` and `AZURE_*`. */
  readonly env: Readonly<Record<string, string | undefined>>
  debug(line: string): void
  mask(value: string): void
  setOutput(name: string, value: string): void
  writeSummary(markdown: string): Promise<void>
}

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
