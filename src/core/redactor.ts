import { Secret } from './secret.js'

/** Fields of a Report that hold other people's words, where even a short secret is withheld. */
const FREE_TEXT = new Set(['message', 'detail', 'note', 'errorMessage', 'before', 'after'])

/** Fields that hold one of a few fixed words. Code branches on them, and no secret can reach them. */
const OWN_WORDS = new Set([
  'command',
  'status',
  'kind',
  'kindLabel',
  'action',
  'state',
  'speaker',
  'outcome',
])

/** Where a value stands: in the action's own data, in a service's JSON, or in free text. */
type Place = 'own' | 'service' | 'free text'

/** Others may have stored a token in a URL, which no input tells us of. */
const URL_CREDENTIALS = /(https?:\/\/)[^\s/@]{1,500}@/gi

/** Of escapes within escapes, such as JSON in JSON. */
const MAX_LAYERS = 3

/** Knows every secret of the run, and takes them out of whatever leaves it. */
export class Redactor {
  readonly #forms = new Set<string>()
  #longestFirst: string[] = []
  #short?: RegExp
  #isIndexed = true
  readonly #standIns = new Map<string, string>()

  constructor(private readonly mask: (value: string) => void) {}

  get isEmpty(): boolean {
    return this.#forms.size === 0
  }

  /** The way to make a Secret, so that none is unknown here. */
  protect(value: string): Secret {
    for (const form of spellingsOf(value)) {
      if (this.#forms.has(form)) continue
      this.#forms.add(form)
      this.#isIndexed = false
      if (form.length >= MIN_MASK_LENGTH && !form.includes('\n')) this.mask(form)
    }
    return new Secret(value)
  }

  /** For the name of a protected setting that could itself be part of a secret. */
  hideName(name: string, standIn: string): void {
    this.#standIns.set(`configurationProtectedSettings.${name}`, standIn)
  }

  /** The path of a field, as it may be shown. */
  name(path: string): string {
    const standIn = this.#standIns.get(path)
    return standIn ? `configurationProtectedSettings.${standIn}` : path
  }

  text(text: string): string {
    const withoutLong = this.#withoutLong(text)
    return this.#short ? withoutLong.replace(this.#short, '***') : withoutLong
  }

  /**
   * A redacted copy of plain data, with the same shape: keys and the action's own words stay as
   * they are. Short secrets go only from free text, so that ids stay whole.
   */
  data<T>(value: T): T {
    return this.#data(value, 'own') as T
  }

  #data(value: unknown, place: Place): unknown {
    if (typeof value === 'string') {
      return place === 'free text' ? this.text(value) : this.#withoutLong(value)
    }
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map((item: unknown) => this.#data(item, place))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => {
        if (place === 'own' && OWN_WORDS.has(key)) return [key, item]
        const inner = FREE_TEXT.has(key) ? 'free text' : key === 'outputs' ? 'service' : place
        return [key, this.#data(item, place === 'free text' ? place : inner)]
      }),
    )
  }

  /** Text keeps its escapes unless they hide a secret. */
  #withoutLong(text: string, layers = MAX_LAYERS): string {
    if (!this.#isIndexed) this.#index()
    let safe = text
    // Not a RegExp, which has a size limit that a key can pass.
    for (const form of this.#longestFirst) {
      if (safe.includes(form)) safe = safe.replaceAll(form, '***')
    }
    safe = safe.replace(URL_CREDENTIALS, '$1***@')
    if (layers === 0 || !/[\\%&+]/.test(safe)) return safe
    for (const unescape of UNESCAPERS) {
      const beneath = unescape(safe)
      const redacted = beneath === safe ? beneath : this.#withoutLong(beneath, layers - 1)
      if (redacted !== beneath) safe = redacted
    }
    return safe
  }

  #index(): void {
    this.#isIndexed = true
    const forms = [...this.#forms].sort((a, b) => b.length - a.length)
    this.#longestFirst = forms.filter((form) => form.length >= MIN_MASK_LENGTH)
    const short = forms
      .slice(this.#longestFirst.length)
      .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
      .join('|')
    if (short) this.#short = new RegExp(`(?<![A-Za-z0-9])(?:${short})(?![A-Za-z0-9])`, 'g')
  }
}

/** Masking a shorter value, such as `true`, would make the runner drop unrelated job outputs. */
const MIN_MASK_LENGTH = 6

/** Services differ in which characters they escape, so a secret is also sought beneath the escapes. */
const UNESCAPERS = [unescapeJson, unescapeUrl, unescapeForm, unescapeHtml]

/** The forms in which a service may echo a value back. */
function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value)
  const lines = value.split(/\r?\n/).map((line) => line.trim())
  return [
    value,
    bytes.toString('base64'),
    encodeURIComponent(bytes.toString()),
    JSON.stringify(value).slice(1, -1),
    ...[...lines, ...insideBase64(bytes)].filter((part) => part.length >= MIN_MASK_LENGTH),
  ].filter((form) => form.trim() !== '')
}

/** Within a longer text, such as `user:password`, base64 spells a value in one of three ways. */
function insideBase64(bytes: Buffer): string[] {
  return [0, 1, 2].map((skipped) => {
    const wholeGroups = Math.floor((bytes.length - skipped) / 3)
    return bytes.toString('base64', skipped, skipped + wholeGroups * 3)
  })
}

function unescapeJson(text: string): string {
  return text.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`))
}

function unescapeUrl(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  )
}

function unescapeForm(text: string): string {
  return unescapeUrl(text.replaceAll('+', ' '))
}

function unescapeHtml(text: string): string {
  const named: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
  return text.replace(
    /&(?:#(\d+|x[\da-f]+)|(amp|lt|gt|quot|apos));/gi,
    (_, code: string, name = '') => named[name] ?? String.fromCharCode(Number(`0${code}`)),
  )
}
