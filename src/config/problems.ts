import { distance } from 'fastest-levenshtein'
import { Failure, headline, type Problem } from '../core/problem.js'
import { bareInput } from '../core/wording.js'
import type { InputPlace } from './tree.js'

const MAX_LISTED = 50
const MAX_QUOTE_LENGTH = 120

/** Gathers what is wrong with the inputs, so that one run names all of it. */
export class Problems {
  readonly #listed = new Map<string, Problem>()
  #unlisted = 0
  #warnings?: Problems

  get count(): number {
    return this.#listed.size + this.#unlisted
  }

  get listed(): Problem[] {
    // The inputs' problems first, then the file's from its top.
    return [...this.#listed.values()].sort((a, b) => (a.file?.line ?? 0) - (b.file?.line ?? 0))
  }

  /** `at` is a place, or the name of an input. */
  add(at: InputPlace | string, message: string): void {
    if (this.#listed.size === MAX_LISTED) {
      this.#unlisted++
      return
    }
    const problem = problemAt(typeof at === 'string' ? { source: bareInput(at) } : at, message)
    this.#listed.set(headline(problem), problem)
  }

  get warnings(): Problem[] {
    return this.#warnings?.listed ?? []
  }

  /** Refuses what may not mean what it says. A config file that once opened always must, so there it warns. */
  doubt(at: InputPlace, message: string): void {
    if (at.isFile) this.warn(at, message)
    else this.add(at, message)
  }

  warn(at: InputPlace | string, message: string): void {
    this.#warnings ??= new Problems()
    this.#warnings.add(at, message)
  }

  /** All of them as one, or nothing. */
  summary(): Problem | undefined {
    const { listed } = this
    if (listed.length <= 1) return listed[0]
    const lines = listed.map((problem) => `- ${headline(problem)}`)
    if (this.#unlisted > 0) lines.push(`- and ${this.#unlisted} more`)
    return {
      message: [`The inputs have ${this.count} problems:`, ...lines].join('\n'),
      file: listed.find(({ file }) => file)?.file,
    }
  }

  throwIfAny(): void {
    if (this.count > 0) throw this.failure()
  }

  failure(): Failure {
    return new Failure(this.summary() ?? { message: 'The inputs are not valid.' })
  }
}

/** A name or a key, fit for one line of a message. Never a value, which may be a secret. */
export function quoted(name: string): string {
  return JSON.stringify(shortened(name))
}

function shortened(text: string): string {
  return text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text
}

function problemAt(at: InputPlace, message: string): Problem {
  const { source, isFile, line, column } = at
  const field = at.isSecret ? undefined : at.field
  return {
    object: line === undefined ? source : `${source}:${line}:${column}`,
    message: field ? `${shortened(field).replace(/\s+/g, ' ')}: ${message}` : message,
    ...(isFile && { file: { path: source, line, column } }),
  }
}

/** Each unknown name is compared with each known one, and there may be thousands of both. */
const MAX_CANDIDATES = 200

const bare = (word: string): string => word.toLowerCase().replace(/[-_\s]/g, '')

/** The known word that `typed` is most likely a slip for. */
export function closest(typed: string, known: Iterable<string>): string | undefined {
  const word = bare(typed)
  let best: string | undefined
  let fewestSteps = Math.min(3, Math.max(1, Math.floor((word.length + 1) / 3))) + 1
  let left = MAX_CANDIDATES
  for (const candidate of known) {
    if (left-- === 0) break
    const other = bare(candidate)
    const isItsStart = word.length >= 4 && other.startsWith(word)
    if (!isItsStart && Math.abs(other.length - word.length) >= fewestSteps) continue
    const steps = Math.min(distance(word, other), isItsStart ? 1.5 : Infinity)
    if (steps < fewestSteps) [best, fewestSteps] = [candidate, steps]
  }
  return best
}

/** A sentence to append, with its leading space, or nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const match = closest(typed, known)
  return match === undefined ? '' : ` Did you mean "${match}"?`
}
