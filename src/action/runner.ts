import type { HttpClient } from '@azure/core-rest-pipeline'
import type { Problem } from '../core/problem.js'

/** All that the action needs from the machine it runs on. */
export interface Runner {
  /** `INPUT_*`, `GITHUB_*` and `AZURE_*`. */
  readonly env: Readonly<Record<string, string | undefined>>
  /** Aborts when the job is cancelled. */
  readonly cancellation: AbortSignal
  /** Carries requests to Azure and Google. Unset: the SDK's own client. */
  readonly httpClient?: HttpClient
  /** Carries requests to GitHub's API. Unset: the toolkit's own. */
  readonly fetch?: typeof fetch
  readonly idToken: (audience: string) => Promise<string>
  print(line: string): void
  debug(line: string): void
  annotate(level: 'error' | 'warning', text: string, file?: Problem['file']): void
  mask(value: string): void
  setOutput(name: string, value: string): void
  writeSummary(markdown: string): Promise<void>
}
