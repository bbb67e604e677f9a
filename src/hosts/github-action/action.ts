import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { type Finished, run } from '../../commands/run.js'
import { formatDuration, SECOND, systemClock } from '../../core/clock.js'
import { problemOf } from '../../core/problem.js'
import { Redactor } from '../../core/redactor.js'
import { isRed } from '../../core/status.js'
import { worded, WORKFLOW_WORDING } from '../../core/wording.js'
import { findingsOf } from '../../report/findings.js'
import { outputsOf } from '../../report/outputs.js'
import { overviewLog } from '../../report/overview.js'
import { listedText } from '../../report/releases.js'
import { resultOf } from '../../report/result.js'
import { renderSummary } from '../../report/summary.js'
import { readStart } from '../files.js'
import { RunLog } from '../log.js'
import { inputsIn } from './inputs.js'
import { readRunContext } from './run-context.js'
import type { Runner } from './runner.js'

/** The runner kills a cancelled step after a few seconds. */
const AFTER_CANCELLATION = 3.5 * SECOND

/** The whole step. It reports first and fails last, and gives the exit code. */
export async function runAction(runner: Runner): Promise<number> {
  const { env } = runner
  const workspace = env.GITHUB_WORKSPACE ?? ''
  const redactor = new Redactor((value) => runner.mask(value))
  const log = new RunLog(
    { ...runner, debug: env.RUNNER_DEBUG === '1' ? runner.debug : undefined },
    redactor,
    WORKFLOW_WORDING,
  )
  const finished = await run({
    ...runner,
    log,
    redactor,
    inputs: inputsIn(env),
    workspace,
    tempFolder: env.RUNNER_TEMP || tmpdir(),
    wantsManifestsFile: hasReadableOutputs(env),
    readContext: () => readRunContext(env),
    readFile: (path) => readStart(resolve(workspace, path)),
  })
  const report = redactor.data({ ...worded(finished.report), warnings: log.warnings })
  for (const { level, problem } of findingsOf(report, finished.context)) {
    log.annotate(level, problem)
  }
  if (report.overview) log.info(overviewLog(report.overview))
  for (const release of report.releases ?? []) log.info(listedText(release))
  log.info(`Finished in ${formatDuration(report.durationMs)}: ${report.status}.`)
  await publish({ ...finished, report }, runner, log)
  log.close()
  if (!isRed(report.status)) return 0
  log.annotate('error', report.problem ?? { message: `The run ended ${report.status}.` })
  return 1
}

/** Tells everyone how the run ended. An error here is a warning, and never hides the real one. */
async function publish(finished: Finished, runner: Runner, log: RunLog): Promise<void> {
  const { report, context, publishers } = finished
  const attempt = async (what: string, work: () => unknown): Promise<void> => {
    try {
      await work()
    } catch (error) {
      const problem = problemOf(error)
      log.warn({ ...problem, message: `Could not ${what}: ${problem.message}` })
    }
  }

  await attempt('set the outputs', () => {
    for (const [name, value] of Object.entries(outputsOf(report))) runner.setOutput(name, value)
  })
  await attempt('write the result file', () => {
    const file = join(runner.env.RUNNER_TEMP || tmpdir(), `azure-gitops-${randomUUID()}.json`)
    writeFileSync(file, JSON.stringify(resultOf(report)))
    runner.setOutput('result-file', file)
  })
  await attempt('write the summary', () => runner.writeSummary(renderSummary(report, context)))
  const told = Promise.all(publishers.map((tell) => attempt('tell GitHub', () => tell(report))))
  if (!runner.cancellation.aborted) await told
  else await attempt('tell GitHub', () => systemClock().limit(AFTER_CANCELLATION, () => told))
}

/** No later step can read the outputs of a step without an `id`, which the runner names `__owner_name`. */
function hasReadableOutputs(env: Runner['env']): boolean {
  const { GITHUB_ACTION: step = '', GITHUB_ACTION_REPOSITORY: action } = env
  // Within a composite action, the name is that of the step around it.
  return (
    !action || Boolean(env.GITHUB_ACTION_PATH) || !step.startsWith(`__${action.replace('/', '_')}`)
  )
}
