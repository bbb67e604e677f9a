import { styleText } from 'node:util'
import wrapAnsi from 'wrap-ansi'
import { formatDuration } from '../../core/clock.js'
import type { LogOutput } from '../log.js'
import type { Stream, Terminal } from './terminal.js'

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan'

/** How text looks on one stream. A pipe has no colours, and its lines are never wrapped. */
export interface Look {
  readonly width: number
  readonly hasColours: boolean
  paint(style: Style, text: string): string
  wrap(text: string, width?: number): string
}

export function lookOf(stream: Stream, env: Terminal['env']): Look {
  const hasColours = isScreen(stream, env) && !env.NO_COLOR
  const width = stream.isTTY ? stream.columns || 80 : Infinity
  return {
    width,
    hasColours,
    paint: (style, text) => (hasColours ? styleText(style, text, { validateStream: false }) : text),
    wrap: (text, limit = width) =>
      limit < Infinity ? wrapAnsi(text, limit, { hard: true }) : text,
  }
}

function isScreen(stream: Stream, env: Terminal['env']): boolean {
  return stream.isTTY === true && env.TERM !== 'dumb'
}

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const FRAME_MS = 125
const ERASE_LINE = '\r\u001b[K'

/** The log on stderr. On a terminal, its last line shows that the run goes on, and for how long. */
export class Screen implements LogOutput {
  readonly isLive: boolean
  readonly look: Look
  readonly #stream: Stream
  #timer?: NodeJS.Timeout
  readonly debug?: (text: string) => void
  #isAsking = false

  constructor({ stderr, env }: Terminal, isVerbose: boolean) {
    if (isVerbose) this.debug = (text) => this.print(this.look.paint('dim', text))
    this.#stream = stderr
    this.isLive = isScreen(stderr, env)
    this.look = lookOf(stderr, env)
  }

  /** On a terminal the report follows with all the details, so an entry shows only its first line. */
  print(text: string): void {
    this.show(this.isLive && !this.debug ? text.split('\n', 1).join() : text)
  }

  show(text: string): void {
    if (this.#isAsking) return
    this.#stream.write(`${this.#timer ? ERASE_LINE : ''}${text}\n`)
  }

  annotate(level: 'error' | 'warning', text: string): void {
    const { paint } = this.look
    this.show(`${level === 'error' ? paint('red', 'Error:') : paint('yellow', 'Warning:')} ${text}`)
  }

  /** Until the answer, or the end of the run, nothing is printed under the question. */
  async ask(
    question: string,
    readLine: () => Promise<string | undefined>,
  ): Promise<string | undefined> {
    this.#stream.write(`${this.look.paint('bold', question)} `)
    this.#isAsking = true
    const answer = await readLine()
    this.hideProgress()
    return answer
  }

  showProgress(activity: string): void {
    this.hideProgress()
    if (!this.isLive) return
    const startedAt = Date.now()
    this.#timer = setInterval(() => {
      const elapsed = Date.now() - startedAt
      const frame = FRAMES.charAt(Math.floor(elapsed / FRAME_MS) % FRAMES.length)
      const line = `${frame} ${activity}, ${formatDuration(elapsed)}`.slice(0, this.look.width - 1)
      this.#stream.write(ERASE_LINE + this.look.paint('cyan', line))
    }, FRAME_MS)
  }

  hideProgress(): void {
    if (this.#timer) this.#stream.write(ERASE_LINE)
    if (this.#isAsking) this.#stream.write('\n')
    this.#isAsking = false
    clearInterval(this.#timer)
    this.#timer = undefined
  }
}
