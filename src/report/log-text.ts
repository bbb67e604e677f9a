import { type Change, type FieldChange, lossText } from '../core/change.js'
import { headline, type Problem } from '../core/problem.js'
import { PIN_FIELD } from './entries.js'
import { oneLine, printable } from './text.js'

const MAX_VALUE_LENGTH = 1000

/** A line for each field, secret and loss. */
export function describeChange(change: Change): string[] {
  return [
    ...change.fields.map(describeField),
    ...change.secrets.map(describeSecret),
    ...change.losses.map((loss) => `! ${oneLine(lossText(loss), MAX_VALUE_LENGTH)}`),
  ]
}

/** Fields and secrets as the lines of a diff, which GitHub colours. */
export function diffLines(change: Change): string[] {
  const fields = change.fields.flatMap(({ path, before, after }) => [
    ...(before === undefined ? [] : [describeField({ path, before })]),
    ...(after === undefined ? [] : [describeField({ path, after })]),
  ])
  return [...fields, ...change.secrets.map(describeSecret)]
}

function describeField({ path, before, after }: FieldChange): string {
  const name = oneLine(path, MAX_VALUE_LENGTH)
  if (before === undefined) return `+ ${name}: ${show(after)}`
  if (after === undefined) return `- ${name}: ${show(before)}`
  if (path === PIN_FIELD) return `~ ${name}: ${short(before)} -> ${short(after)}`
  return `~ ${name}: ${show(before)} -> ${show(after)}`
}

function describeSecret(path: string): string {
  return `  ${oneLine(path, MAX_VALUE_LENGTH)}: (secret, sent)`
}

function short(commit: unknown): string {
  return oneLine(String(commit).slice(0, 7), MAX_VALUE_LENGTH)
}

/** As JSON, so that `"true"` and `true`, or a trailing space, can be told apart. */
function show(value: unknown): string {
  return oneLine(JSON.stringify(value ?? null), MAX_VALUE_LENGTH)
}

/** The runner cuts an annotation at 4,096 characters, and the remedy must come before that. */
const MAX_HEADLINE_LENGTH = 2000

/** The cause on the first line, then the remedy, the correlation id and the whole error. */
export function annotationText(problem: Problem): string {
  const { message, detail, remedy, correlationId } = problem
  const [first = '', ...others] = printable(headline(problem)).split('\n')
  // A long list of problems is cut only if a remedy has to fit after it.
  const hidesRemedy = headline(problem).length > MAX_HEADLINE_LENGTH && (remedy ?? correlationId)
  const isCut = hidesRemedy || first.length > MAX_HEADLINE_LENGTH
  const whole = [isCut && message, detail !== message && detail].filter(Boolean).join('\n')
  const lines = [
    oneLine(first, MAX_HEADLINE_LENGTH),
    ...(isCut ? [] : others),
    remedy,
    correlationId && `Correlation id: ${correlationId}`,
    whole && `The whole error: ${whole}`,
  ]
  return printable(lines.filter(Boolean).join('\n')).trimEnd()
}
