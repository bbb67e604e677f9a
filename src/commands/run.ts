import type { HttpClient } from '@azure/core-rest-pipeline'
import type { History } from '../core/history.js'
import type { Log } from '../core/log.js'
import { Cancelled, Failure } from '../core/problem.js'
import type { Redactor } from '../core/redactor.js'
import type { Report } from '../core/report.js'
import type { RunContext } from '../core/run-context.js'
import type { Intent } from '../engine/intent.js'
import {
  type Details,
  type Job,
  type Outcome,
  outcomeOfError,
  reportOf,
  type Services,
  worstOutcome,
} from '../engine/job.js'
import { withCommits } from './commits.js'
import { askedCommand } from './inputs/command.js'
import { type IntentSources, readIntent } from './inputs/read-intent.js'
import type { ReleaseLog } from './releases.js'
import { createServices } from './services.js'
import { COMMANDS } from './table.js'

export type Publisher = (report: Report) => Promise<void>

/** Where a run's inputs come from and its log goes: a GitHub runner, or a terminal. */
export interface Host extends Pick<IntentSources, 'inputs' | 'workspace' | 'readFile'> {
  /** Called once, within the run, so that a fault in it is reported like any other. */
  readContext(): RunContext | undefined
  /** An existing folder for the files that a run writes. */
  readonly tempFolder: string
  /** Whether anyone can read the file of rendered manifests, for which everything is built. */
  readonly wantsManifestsFile: boolean
  /** For what programs and downloads need: PATH, proxies, and the user's own settings. */
  readonly env: Readonly<Record<string, string | undefined>>
  readonly log: Log
  readonly redactor: Redactor
  readonly cancellation: AbortSignal
  /** Carries the transport's requests. Unset: the Azure SDK's client for Node. */
  readonly httpClient?: HttpClient
  readonly idToken: (audience: string) => Promise<string>
  /** In place of GitHub's API. */
  readonly history?: History
  /** Shows a plan, which is not yet redacted, and tells whether it may be written. */
  readonly approve?: (plan: Report) => Promise<boolean>
}

export interface Finished {
  /** Not yet redacted, and without the log's warnings. */
  readonly report: Report
  readonly context?: RunContext
  /** Each must be given the Report once that is fit to show. */
  readonly publishers: readonly Publisher[]
}

/** Runs one command. It never throws: however the run ends, it has a Report. */
export async function run(host: Host): Promise<Finished> {
  const { inputs, workspace, readFile, log, redactor, cancellation, approve } = host
  const startedAt = Date.now()
  const publishers: Publisher[] = []
  let context: RunContext | undefined
  let intent: Intent | undefined
  let services: Services | undefined
  let releases: ReleaseLog | undefined
  let job: Job | undefined
  let notes: readonly string[] = []
  let outcome: Outcome
  const reportWith = (result: Outcome, details: Details): Report => {
    const command = intent?.command ?? askedCommand(inputs, context)
    const all = { ...details, notes: [...notes, ...(details.notes ?? [])] }
    return reportOf(command, result, all, Date.now() - startedAt)
  }
  try {
    context = host.readContext()
    const protect = redactor.protect.bind(redactor)
    const hideName = redactor.hideName.bind(redactor)
    const read = readIntent({ inputs, workspace, readFile, protect, hideName, event: context })
    intent = read.intent
    for (const warning of read.warnings) log.warn(warning)
    const servicesFor = (asking: Intent): ReturnType<typeof createServices> =>
      createServices(asking, host, context, (each) => void publishers.push(each))
    const { from, withRelease } = intent
    if (from && withRelease) {
      const { promoted } = await import('./promotion.js')
      ;({ intent, notes } = await promoted({ from, withRelease }, servicesFor(from)))
    }
    const usual = servicesFor(intent)
    const { command } = read.intent
    const ask: Services['ask'] =
      approve &&
      ((plan) => {
        const outcome = worstOutcome([...(plan.resources ?? []), ...(plan.clusters ?? [])])
        return approve(reportWith(outcome, { ...plan, isPlan: true }))
      })
    services = { ...usual, ask }
    releases = usual.releasesOf(intent)
    job =
      command === 'status' && intent.environments
        ? (await import('./status/environments.js')).statusOfAll(intent.environments, servicesFor)
        : await COMMANDS[command].start(intent, services)
    outcome = await Promise.race([job.run(), whenAborted(cancellation)])
  } catch (error) {
    if (error instanceof Error && !(error instanceof Failure)) log.debug(error.stack ?? '')
    const isCancelled = error instanceof Cancelled
    outcome = isCancelled ? { status: 'cancelled', problem: error.problem } : outcomeOfError(error)
  }
  const plain = reportWith(outcome, job?.details() ?? {})
  const report = services ? await withCommits(plain, services, intent?.githubToken) : plain
  await releases?.record(report)
  return { report, context, publishers }
}

function whenAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    if (signal.aborted) reject(new Cancelled())
    signal.addEventListener('abort', () => reject(new Cancelled()))
  })
}
