import { Failure } from '../core/problem.js'
import { Redactor } from '../core/redactor.js'
import { holdsSecret, mayShowLive } from '../core/secret-names.js'
import { type Fields, mapLeaves, type Settings } from './fields.js'

// A password among the plain settings or variables must be neither shown nor lost.

/** Stands for a value that is not shown. Given as a value, it keeps the live one. */
export const WITHHELD = '***'

export const ABOUT_WITHHELD = `'${WITHHELD}' keeps the live value, which is not shown because it looks like a secret.`

export function withSecretsWithheld(values: Readonly<Record<string, unknown>> = {}): Settings {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      holdsSecret(name, String(value)) ? WITHHELD : String(value),
    ]),
  )
}

export function withheldNames(values: Readonly<Record<string, unknown>> = {}): string[] {
  return Object.keys(values).filter((name) => values[name] === WITHHELD)
}

/** The live value of each name that is given as withheld, to be laid over what is given. */
export function keptValues(
  given: Readonly<Record<string, unknown>> | undefined,
  live: Readonly<Record<string, unknown>> = {},
): Record<string, unknown> {
  const names = withheldNames(given).filter((name) => Object.hasOwn(live, name))
  return Object.fromEntries(names.map((name) => [name, live[name]]))
}

/** The mark itself is never written. `remedy` says where a secret belongs. */
export function refuseWithheld(
  desired: Readonly<Record<string, unknown>> | undefined,
  live: Readonly<Record<string, unknown>> | undefined,
  remedy: string,
): void {
  const names = withheldNames(desired).filter((name) => live?.[name] !== WITHHELD)
  if (names.length === 0) return
  throw new Failure({
    message: `'${WITHHELD}' keeps a live value, and there is none for ${names.join(', ')}.`,
    remedy,
  })
}

/** The key, if the path leads into one of the maps that take any value. */
export function settingAt(path: string): string | undefined {
  return /(?:^|\.)(?:substitute|configurationSettings)\.(.+)/s.exec(path)?.[1]
}

/**
 * Inputs that were made from live values, as they may be shown. A value that stays is kept by the
 * mark, and one that is `changed` back is a placeholder, so that the step asks for it.
 */
export function withoutLiveValues(
  inputs: Fields,
  changed: readonly { readonly path: string; readonly value: unknown }[],
): Fields {
  return mapLeaves(inputs, (value, path) => {
    const name = settingAt(path)
    if (!name || typeof value !== 'string' || mayShowLive(name, value)) return value
    const isPutBack = changed.some((it) => settingAt(it.path) === name && it.value === value)
    return isPutBack ? `\${vars.OLD_${name.replace(/\W+/g, '_').toUpperCase()}}` : WITHHELD
  })
}

/** A shorter value would be found in much that has nothing to do with it. */
const MIN_ECHO_LENGTH = 6

/** A resource's statuses, whose messages may quote a secret from among its `values`. */
export function withoutEchoes<T>(statuses: T, values: readonly (readonly [string, unknown])[]): T {
  const secrets = values.filter(([name, value]) => holdsSecret(name, String(value)))
  if (secrets.length === 0) return statuses
  const redactor = new Redactor(() => {})
  // What is part of an object's name is shown in any case.
  const names =
    JSON.stringify(statuses ?? null)
      .match(/"name(space)?":"[^"]*"/g)
      ?.join() ?? ''
  for (const [, value] of secrets) {
    const text = String(value)
    if (text.length >= MIN_ECHO_LENGTH && !names.includes(text)) redactor.protect(text)
  }
  return redactor.data(statuses)
}
