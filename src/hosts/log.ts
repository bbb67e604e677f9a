import { formatDuration, SECOND } from '../core/clock.js'
import type { Log } from '../core/log.js'
import { headline, type Problem } from '../core/problem.js'
import type { Redactor } from '../core/redactor.js'
import { worded, type Wording } from '../core/wording.js'
import { annotationText } from '../report/log-text.js'
import { printable } from '../report/text.js'

const MAX_SILENCE = 25 * SECOND
/** A fleet can raise a different warning for each cluster. */
const MAX_WARNINGS = 50

/** Where a host shows the log. */
export interface LogOutput {
  print(line: string): void
  /** Unset: debug lines are dropped. */
  debug?(line: string): void
  annotate(level: 'error' | 'warning', text: string, file?: Problem['file']): void
  /** It shows by itself that the run goes on, so no line is repeated. */
  readonly isLive?: boolean
}

/** GitHub obeys `::` at the start of a line and `##[` anywhere, and Azure Pipelines `##vso[`. */
export function withoutCommands(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:)/gm, '$1: ').replace(/##(?=(vso)?\[)/gi, '## ')
}

/** A run's log. It holds no secret and no command for a runner, and is never silent for long. */
export class RunLog implements Log {
  readonly warnings: Problem[] = []
  readonly #warned = new Set<string>()
  readonly #startedAt = Date.now()
  #heartbeat?: NodeJS.Timeout
  #lastLine = 'Starting.'
  #isClosed = false

  constructor(
    private readonly output: LogOutput,
    private readonly redactor: Redactor,
    private readonly wording: Wording,
  ) {
    this.#awaitSilence()
  }

  info(text: string): void {
    if (this.#isClosed) return
    const safe = this.#safe(text)
    this.#lastLine = safe.split('\n', 1).find((line) => !line.startsWith(' ')) ?? this.#lastLine
    this.#print(safe)
  }

  debug(text: string): void {
    this.output.debug?.(this.#safe(text))
  }

  warn(marked: Problem): void {
    const problem = worded(marked, this.wording)
    if (this.#warned.has(headline(problem))) return
    this.#warned.add(headline(problem))
    const isFirstCaveat = problem.isProminent && !this.warnings.some((each) => each.isProminent)
    if (this.warnings.length >= MAX_WARNINGS && !isFirstCaveat) {
      return this.info(`Warning: ${headline(problem)}`)
    }
    this.warnings.push(problem)
    this.annotate('warning', problem)
  }

  annotate(level: 'error' | 'warning', problem: Problem): void {
    const redacted = this.redactor.data(worded(problem, this.wording))
    this.output.annotate(level, this.#safe(annotationText(redacted)), redacted.file)
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#heartbeat)
  }

  #print(safe: string): void {
    this.output.print(safe)
    this.#awaitSilence()
  }

  #awaitSilence(): void {
    if (this.output.isLive) return
    clearTimeout(this.#heartbeat)
    this.#heartbeat = setTimeout(
      () => this.#print(`After ${formatDuration(Date.now() - this.#startedAt)}: ${this.#lastLine}`),
      MAX_SILENCE,
    )
  }

  #safe(text: string): string {
    const redacted = this.redactor.text(worded(text, this.wording))
    return withoutCommands(this.redactor.text(printable(redacted)))
  }
}
