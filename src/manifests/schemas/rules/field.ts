import { some } from '../../diff/describe.js'
import { isObject, valueAt } from '../../diff/fields.js'
import type { FieldPath, Json } from '../../objects.js'
import type { Effect, Fault } from '../schema.js'
import { described, isOpaque, asCode } from '../values.js'

/** What the API server checks in code about one of its types. The value's shape is right by now. */
export type FieldRule = (self: Field) => void

/** The rules of each type, by its name in the schema. */
export type Rules = Readonly<Record<string, readonly FieldRule[]>>

/** What a value must be, in words that follow "must be". */
export interface Format {
  readonly name: string
  test(value: string | number): boolean
}

/** Ends a rule that reads a value which only the cluster knows. */
const OPAQUE = new Error('The value is not known.')

/** A place in an object, whether or not anything is there. */
export class Field {
  constructor(
    private readonly raw: Json | undefined,
    readonly path: FieldPath,
    private readonly faults: Fault[],
  ) {}

  get value(): Json | undefined {
    if (isOpaque(this.raw)) throw OPAQUE
    return this.raw ?? undefined
  }

  get text(): string {
    return String(this.value ?? '')
  }

  /** As Go sees it, where an empty text, 0 and an empty list are the same as nothing. */
  get isSet(): boolean {
    const { value } = this
    return Array.isArray(value) ? value.length > 0 : Boolean(value)
  }

  /** The items of a list, or the values of a map. */
  get items(): Field[] {
    const { value } = this
    if (Array.isArray(value)) return value.map((_, index) => this.#child(index))
    return isObject(value) ? Object.keys(value).map((key) => this.#child(key)) : []
  }

  /** The key under which a map holds this. */
  get key(): Field {
    return new Field(this.path.at(-1), this.path, this.faults)
  }

  /** `path` has dots between its keys. */
  at(path: string): Field {
    return path.split('.').reduce<Field>((field, key) => field.#child(key), this)
  }

  #child(key: string | number): Field {
    return new Field(valueAt(this.value, key), [...this.path, key], this.faults)
  }

  check(rule: FieldRule): void {
    try {
      rule(this)
    } catch (error) {
      if (error !== OPAQUE) throw error
    }
  }

  refuse(message: string, effect: Effect = 'refused'): void {
    this.faults.push({ path: this.path, message, effect })
  }

  require(when = ''): void {
    if (!this.isSet) {
      this.refuse(`is missing or empty${when && `, and is needed ${when}`}.`, 'incomplete')
    }
  }

  forbid(when: string): void {
    if (this.isSet) this.refuse(`may not be set ${when}.`)
  }

  /** Says nothing of a field that is absent or has an empty text. */
  mustBe(format: Format): void {
    if (isOpaque(this.raw)) return
    const { value } = this
    if (value === '' || (typeof value !== 'string' && typeof value !== 'number')) return
    if (!format.test(value)) {
      this.refuse(`must be ${format.name}, and is ${described(value, this.path)}.`)
    }
  }
}

export function required(...paths: string[]): FieldRule {
  return (self) => paths.forEach((path) => self.check((one) => one.at(path).require()))
}

/** A list's format holds for each of its items. */
export function formats(table: Readonly<Record<string, Format>>): FieldRule {
  const rules = Object.entries(table).map(([path, format]): FieldRule => (self) => {
    const field = self.at(path)
    for (const one of Array.isArray(field.value) ? field.items : [field]) one.mustBe(format)
  })
  return (self) => rules.forEach((rule) => self.check(rule))
}

export function exactlyOne(...keys: string[]): FieldRule {
  return (self) => {
    const given = keys.filter((key) => self.at(key).isSet)
    if (given.length === 0) self.refuse(`needs one of ${some(keys)}.`, 'incomplete')
    if (given.length > 1) self.refuse(`may have only one of ${some(given)}.`)
  }
}

/** The items of these lists must all differ in `name`. */
export function uniqueNames(...lists: string[]): FieldRule {
  return (self) => {
    const seen = new Set<string>()
    for (const name of lists.flatMap((list) => self.at(list).items).map((one) => one.at('name'))) {
      if (seen.has(name.text)) name.refuse(`repeats an earlier name: ${asCode(name.text)}.`)
      if (name.isSet) seen.add(name.text)
    }
  }
}

/** Applies a rule to each item of a list or a map. */
export function each(path: string, rule: FieldRule): FieldRule {
  return (self) => self.at(path).items.forEach((item) => item.check(rule))
}
