import { valueAt } from '../diff/fields.js'
import type { Json } from '../objects.js'
import type { Schema } from './schema.js'
import { isOpaque } from './values.js'

// A CRD's `x-kubernetes-validations` are CEL. This reads the part of it that Flux's own use:
// `has(self.a)`, `self.a == 'b'`, `!`, `&&`, `||` and parentheses. Other rules are passed over.

const TOKEN = /has\(self[\w.]*\)|self[\w.]* *[!=]= *'[^'\\]*'|&&|\|\||\S/g
const MAX_TOKENS = 200

/** Unset where it cannot be told. */
type Truth = boolean | undefined

export function breaksCondition(rule: string, self: Json, schema: Schema): boolean {
  const tokens = rule.match(TOKEN) ?? []
  let isRead = tokens.length <= MAX_TOKENS
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift())

  function chain(operator: '&&' | '||', operand: () => Truth): Truth {
    const deciding = operator === '||'
    const all = [operand()]
    while (take(operator)) all.push(operand())
    if (all.includes(deciding)) return deciding
    return all.includes(undefined) ? undefined : !deciding
  }
  const either = (): Truth => chain('||', () => chain('&&', single))

  function single(): Truth {
    if (take('!')) return not(single())
    if (take('(')) {
      const inner = either()
      isRead &&= take(')')
      return inner
    }
    const [, has, path, sign, text] =
      /^(has\()?self([\w.]*)(?:\)| *([!=])= *'(.*)')$/s.exec(tokens.shift() ?? '') ?? []
    // Two underscores escape a character of a field's name.
    isRead &&= path !== undefined && !path.includes('__')
    const value = read(self, schema, path?.split('.').slice(1) ?? [])
    if (isOpaque(value)) return undefined
    if (has) return value !== undefined
    return value === undefined ? undefined : (value === text) === (sign === '=')
  }

  return isRead && either() === false && isRead && tokens.length === 0
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth
}

function read(
  value: Json | undefined,
  schema: Schema | undefined,
  path: string[],
): Json | undefined {
  const [key, ...rest] = path
  if (key === undefined || value === undefined || isOpaque(value)) return value
  const inner = schema?.properties?.[key]
  return read(valueAt(value, key) ?? inner?.default, inner, rest)
}
