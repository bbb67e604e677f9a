import type { Change, FieldChange } from '../core/change.js'
import { oneLine } from './text.js'

const LONGEST_VALUE = 1000

/** A line for each field, secret and loss. */
export function describeChange(change: Change): string[] {
  return [
    ...change.fields.map(describeField),
    ...change.secrets.map(describeSecret),
    ...change.losses.map(({ description }) => `! ${oneLine(description, LONGEST_VALUE)}`),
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
  const name = oneLine(path, LONGEST_VALUE)
  if (before === undefined) return `+ ${name}: ${show(after)}`
  if (after === undefined) return `- ${name}: ${show(before)}`
  return `~ ${name}: ${show(before)} -> ${show(after)}`
}

function describeSecret(path: string): string {
  return `  ${oneLine(path, LONGEST_VALUE)}: (secret, sent)`
}

/** As JSON, so that `"true"` and `true`, or a trailing space, can be told apart. */
function show(value: unknown): string {
  return oneLine(JSON.stringify(value ?? null), LONGEST_VALUE)
}
