import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { type Finished, run } from '../../commands/run.js'
import { type CommandName, writes } from '../../commands/table.js'
import { Problems } from '../../config/problems.js'
import { systemClock } from '../../core/clock.js'
import { Cancelled, Failure, problemOf } from '../../core/problem.js'
import { Redactor } from '../../core/redactor.js'
import { emptyReport, type Report } from '../../core/report.js'
import type { RunContext } from '../../core/run-context.js'
import { isRed } from '../../core/status.js'
import { worded } from '../../core/wording.js'
import { readStart } from '../files.js'
import { RunLog } from '../log.js'
import { contextFor, pathInCheckout, readCheckout } from './checkout.js'
import { type Arguments, isOn, readArguments } from './flags.js'
import { withGitHub } from './github.js'
import { helpText, versionOf } from './help.js'
import { remoteHistory } from './history.js'
import { federatedToken, readInputs } from './inputs.js'
import { checkOutputFiles, keepOutputFiles } from './output-files.js'
import { reportText, resultJson } from './report.js'
import { lookOf, Screen } from './screen.js'
import type { Terminal } from './terminal.js'
import { UserGit } from './user-git.js'
import { TERMINAL_WORDING } from './wording.js'

const EDITS = {
  message: 'The checkout has uncommitted edits. Flux reads only what is committed and pushed.',
}

/** The whole command line. It gives the exit code. */
export async function runCommandLine(terminal: Terminal): Promise<number> {
  const { args, env, stdout, packageFolder } = terminal
  const problems = new Problems()
  const typed = readArguments(args[0] === 'help' ? [...args.slice(1), '--help'] : args, problems)
  if (isOn(typed, 'version')) {
    stdout.write(`${versionOf(packageFolder)}\n`)
    return 0
  }
  if (isOn(typed, 'help') || (!typed.command && problems.count === 0)) {
    const stream = isOn(typed, 'help') ? stdout : terminal.stderr
    stream.write(`${helpText(packageFolder, typed.command, lookOf(stream, env))}\n`)
    return stream === stdout ? 0 : 1
  }
  return new CommandRun(terminal, typed).run(problems)
}

class CommandRun {
  readonly #redactor = new Redactor(() => {})
  readonly #screen: Screen
  readonly #log: RunLog
  #hasShownPlan = false

  constructor(
    private readonly terminal: Terminal,
    private readonly typed: Arguments,
  ) {
    this.#screen = new Screen(terminal, isOn(typed, 'verbose'))
    this.#log = new RunLog(this.#screen, this.#redactor, TERMINAL_WORDING)
  }

  /** `problems` has what is wrong with the arguments. */
  async run(problems: Problems): Promise<number> {
    const { terminal, typed } = this
    let tempFolder: string | undefined
    let finished: Pick<Finished, 'report' | 'context'>
    try {
      tempFolder = mkdtempSync(join(tmpdir(), 'azure-gitops-run-'))
      const { report, context } = await this.#runCommand(tempFolder, problems)
      finished = { report: keepOutputFiles(report, typed, terminal.cwd), context }
    } catch (error) {
      const status = error instanceof Cancelled ? 'cancelled' : 'failed'
      finished = {
        report: { ...emptyReport(typed.command ?? ''), status, problem: problemOf(error) },
      }
    }
    this.#screen.hideProgress()
    this.#log.close()
    this.#publish(this.#fitToShow(finished.report), finished.context)
    if (tempFolder) rmSync(tempFolder, { recursive: true, force: true, maxRetries: 3 })
    return isRed(finished.report.status) ? 1 : 0
  }

  async #runCommand(tempFolder: string, problems: Problems): Promise<Finished> {
    const { terminal, typed } = this
    const { env, cwd, cancellation } = terminal
    checkOutputFiles(typed, cwd, problems)
    const git = new UserGit(terminal, systemClock(cancellation))
    const flags = new Map(typed.flags)
    if (typed.folder !== undefined) flags.set('path', await pathInCheckout(typed.folder, cwd, git))
    const typedInputs = await readInputs({ ...typed, flags }, terminal, this.#log, problems)
    problems.throwIfAny()
    const command = typed.command as CommandName

    const isWatched = terminal.readLine !== undefined || terminal.stderr.isTTY === true
    const asks = isWatched && writes(command) && !isOn(typed, 'yes')
    this.#screen.showProgress(asks ? 'Planning' : `Running ${command}`)
    const checkout = await readCheckout(git, env, this.#redactor, this.#log)
    const local = checkout && (await contextFor(command, checkout, git))
    const { context, inputs } = withGitHub(env, local, typedInputs)
    if (context?.commitBeforePush && !typed.flags.has('base')) {
      this.#log.info(`Comparing the checkout with ${context.commitBeforePush.slice(0, 7)}.`)
    }
    if (context && checkout?.hasEdits && ['apply', 'plan'].includes(command)) this.#log.warn(EDITS)
    return run({
      ...terminal,
      ...{ inputs, tempFolder, log: this.#log, redactor: this.#redactor, workspace: cwd },
      wantsManifestsFile: typed.flags.has('manifests-file'),
      readContext: () => context,
      readFile: (path) => readStart(resolve(cwd, path)),
      idToken: () => federatedToken(terminal),
      history: remoteHistory(git, checkout, tempFolder),
      approve: asks ? (plan) => this.#approve(plan, context) : undefined,
    })
  }

  async #approve(plan: Report, context: RunContext | undefined): Promise<boolean> {
    const { readLine } = this.terminal
    const screen = this.#screen
    screen.hideProgress()
    screen.show(`${reportText(this.#fitToShow(plan), context, screen.look)}\n`)
    this.#hasShownPlan = true
    if (!readLine) {
      throw new Failure({
        message: 'Nothing was written, since there is no keyboard to answer from.',
        remedy: 'Give --yes.',
      })
    }
    const answer = await screen.ask(`Go on with this ${plan.command}? [y/N]`, readLine)
    screen.showProgress(`Running ${plan.command}`)
    return /^y(es)?$/i.test(answer?.trim() ?? '')
  }

  #fitToShow(report: Report): Report {
    return this.#redactor.data({
      ...worded(report, TERMINAL_WORDING),
      warnings: this.#log.warnings,
    })
  }

  /** The report goes to stdout. The error goes to stderr too, unless both are the same screen. */
  #publish(report: Report, context: RunContext | undefined): void {
    const { stdout, stderr, env } = this.terminal
    const isJson = isOn(this.typed, 'json')
    const hasMore =
      report.clusters.length + report.resources.length > 0 || report.overview || report.manifests
    const showsText = !isJson && (!isRed(report.status) || hasMore)
    const isRepeat = this.#hasShownPlan && stdout.isTTY === true
    if (isJson) stdout.write(`${resultJson(report)}\n`)
    if (showsText) stdout.write(`${reportText(report, context, lookOf(stdout, env), isRepeat)}\n`)
    if (!isRed(report.status) || (showsText && stdout.isTTY && stderr.isTTY)) return
    this.#log.annotate('error', report.problem ?? { message: `The run ended ${report.status}.` })
  }
}
