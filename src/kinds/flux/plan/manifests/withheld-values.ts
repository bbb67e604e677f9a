import { holdsSecret, mayShowLive } from '../../../../core/secret-names.js'
import { variablesOf } from '../variables.js'
import type { CheckRequest } from './request.js'

/** The variables' values that a check builds with, and must not show. */
export function withheldValues({ spec, desired, live }: CheckRequest): string[] {
  const given = new Set([
    ...Object.values(spec.substitute ?? {}),
    ...variablesOf({ ...desired.configuration, kustomizations: spec.kustomizations ?? {} }).map(
      ([, value]) => value,
    ),
  ])
  const secretNames = Object.keys(spec.substituteSecrets ?? {})
  return [desired.configuration, ...(live ? [live] : [])]
    .flatMap(variablesOf)
    .filter(([name, value]) => {
      if (secretNames.includes(name)) return true
      return given.has(value) ? holdsSecret(name, value) : !mayShowLive(name, value)
    })
    .map(([, value]) => value)
}
