import { isObject, objectAt, type Json } from './json.js'

/** Where a query stops making sense. */
export class QueryError extends Error {
  constructor(
    readonly token: string,
    readonly position: number,
  ) {
    super(`Unexpected ${token}`)
  }
}

type Stage = (rows: Json[]) => Json[]

const TOKEN = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|in~|[a-z_]\w*|==|=~|\S/gi
const ESCAPES: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\\': '\\',
  "'": "'",
  '"': '"',
}
const COLUMNS = [
  'id',
  'name',
  'type',
  'kind',
  'location',
  'resourceGroup',
  'subscriptionId',
  'tags',
]

const FUNCTIONS = new Map<string, (text: string) => unknown>([
  ['tostring', (text) => text],
  ['tolower', (text) => text.toLowerCase()],
  ['parse_json', (text) => (text.startsWith('{') ? JSON.parse(text) : text)],
])

function toText(value: unknown): string {
  return isObject(value) ? JSON.stringify(value) : String(value ?? '')
}

/** Reads the part of KQL that finds clusters: `where`, `project` and `order by` on `resources`. */
class Parser {
  private readonly tokens: RegExpExecArray[]
  private next = 0

  constructor(private readonly query: string) {
    this.tokens = [...query.matchAll(TOKEN)]
  }

  stages(): Stage[] {
    // Without a table name, a query is on `resources`.
    const stages = this.accept('resources', 'Resources') ? [] : [this.stage()]
    while (this.accept('|')) stages.push(this.stage())
    if (this.next < this.tokens.length) this.fail()
    return stages
  }

  private stage(): Stage {
    if (this.accept('where')) {
      const conditions = this.separated('and', () => this.condition())
      return (rows) => rows.filter((row) => conditions.every((holds) => holds(row)))
    }
    if (this.accept('project')) {
      const columns = this.separated(',', () => this.expect(...COLUMNS))
      return (rows) => rows.map((row) => Object.fromEntries(columns.map((key) => [key, row[key]])))
    }
    this.expect('order', 'sort')
    this.expect('by')
    const valueOf = this.value()
    const direction = this.accept('asc', 'desc') === 'asc' ? 1 : -1
    return (rows) => rows.toSorted((a, b) => (valueOf(a) < valueOf(b) ? -direction : direction))
  }

  private condition(): (row: Json) => boolean {
    const valueOf = this.value()
    const operator = this.expect('==', '=~', 'in', 'in~')
    const fold = (text: string): string => (operator.endsWith('~') ? text.toLowerCase() : text)
    const literals = operator.startsWith('in')
      ? this.between('(', ')', () => this.separated(',', () => this.literal()))
      : [this.literal()]
    const wanted = literals.map(fold)
    return (row) => wanted.includes(fold(valueOf(row)))
  }

  /** An expression, as text. */
  private value(): (row: Json) => string {
    const evaluate = this.expression()
    return (row) => toText(evaluate(row))
  }

  private expression(): (row: Json) => unknown {
    const name = this.expect(...COLUMNS, ...FUNCTIONS.keys())
    const call = FUNCTIONS.get(name)
    const argument = call && this.between('(', ')', () => this.value())
    const whole = (row: Json): unknown => (argument ? call(argument(row)) : row[name])
    if (this.tokens[this.next]?.[0] !== '[') return whole
    const key = this.between('[', ']', () => this.literal())
    return (row) => objectAt(whole(row))[key]
  }

  private between<Inner>(open: string, close: string, read: () => Inner): Inner {
    this.expect(open)
    const inner = read()
    this.expect(close)
    return inner
  }

  private literal(): string {
    const token = this.tokens[this.next]?.[0] ?? ''
    if (!/^['"]./.test(token)) this.fail()
    const text = token
      .slice(1, -1)
      .replace(/\\(.)/g, (_, key: string) => ESCAPES[key] ?? this.fail())
    this.next += 1
    return text
  }

  private separated<Item>(separator: string, item: () => Item): Item[] {
    const items = [item()]
    while (this.accept(separator)) items.push(item())
    return items
  }

  private accept(...choices: string[]): string | undefined {
    const found = choices.find((choice) => choice === this.tokens[this.next]?.[0])
    if (found) this.next += 1
    return found
  }

  private expect(...choices: string[]): string {
    return this.accept(...choices) ?? this.fail()
  }

  private fail(): never {
    const token = this.tokens[this.next]
    throw new QueryError(token?.[0] ?? '<EOF>', token?.index ?? this.query.length)
  }
}

export function runQuery(query: string, rows: Json[]): Json[] {
  return new Parser(query).stages().reduce((result, stage) => stage(result), rows)
}
