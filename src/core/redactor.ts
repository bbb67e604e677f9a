import { Secret } from './secret.js'

/** Masking a shorter value, such as `true`, would make the runner drop unrelated job outputs. */
const SHORTEST_MASK = 6

/** Fields of a Report that hold other people's words, where even a short secret is withheld. */
const FREE_TEXT = new Set(['message', 'detail', 'note', 'errorMessage', 'before', 'after'])

/** Others may have stored a token in a URL, which no input tells us of. */
const URL_CREDENTIALS = /(https?:\/\/)[^\s/@]{1,500}@/gi

/** Knows every secret of the run, and takes them out of whatever leaves it. */
export class Redactor {
  readonly #forms = new Set<string>()
  #patterns?: { long?: RegExp; short?: RegExp }

  constructor(private readonly mask: (value: string) => void) {}

  /** The way to make a Secret, so that none is unknown here. */
  protect(value: string): Secret {
    for (const form of spellingsOf(value)) {
      if (this.#forms.has(form)) continue
      this.#forms.add(form)
      this.#patterns = undefined
      if (form.length >= SHORTEST_MASK && !form.includes('\n')) this.mask(form)
    }
    return new Secret(value)
  }

  text(text: string): string {
    const { short } = this.#compiled()
    const withoutLong = this.#withoutLong(text)
    return short ? withoutLong.replace(short, '***') : withoutLong
  }

  /** A redacted copy of plain data. Short secrets go only from free text, so that ids stay whole. */
  data<T>(value: T, isFreeText = false): T {
    if (typeof value === 'string') {
      return (isFreeText ? this.text(value) : this.#withoutLong(value)) as T
    }
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map((item: unknown) => this.data(item, isFreeText)) as T
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        this.#withoutLong(key),
        this.data(item, isFreeText || FREE_TEXT.has(key)),
      ]),
    ) as T
  }

  #withoutLong(text: string): string {
    const { long } = this.#compiled()
    return (long ? text.replace(long, '***') : text).replace(URL_CREDENTIALS, '$1***@')
  }

  #compiled(): { long?: RegExp; short?: RegExp } {
    if (this.#patterns) return this.#patterns
    const longestFirst = [...this.#forms].sort((a, b) => b.length - a.length)
    const long = anyOf(longestFirst.filter((form) => form.length >= SHORTEST_MASK))
    const short = anyOf(longestFirst.filter((form) => form.length < SHORTEST_MASK))
    return (this.#patterns = {
      long: long ? new RegExp(long, 'g') : undefined,
      short: short ? new RegExp(`(?<![A-Za-z0-9])(?:${short})(?![A-Za-z0-9])`, 'g') : undefined,
    })
  }
}

function anyOf(texts: readonly string[]): string {
  return texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')
}

/** The forms in which a service may echo a value back. */
function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value)
  const lines = value.split(/\r?\n/).map((line) => line.trim())
  return [
    value,
    bytes.toString('base64'),
    encodeURIComponent(bytes.toString()),
    JSON.stringify(value).slice(1, -1),
    ...lines.filter((line) => line.length >= SHORTEST_MASK),
  ].filter((form) => form.trim() !== '')
}
