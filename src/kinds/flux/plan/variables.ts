import { overlay, type Settings } from '../../fields.js'
import type { Configuration } from '../model/configuration.js'
import { normalKustomization } from '../model/live.js'
import { variablesFor } from '../model/release.js'

// A postBuild variable such as an image tag often holds the pinned commit, and must move with it.

const MIN_DIGITS = 7

/** Each mention of `left`, whole or as its first 7 or more digits, becomes `next` at the same length. */
export function replaceMentions(text: string, left: string, next: string): string {
  return text.replace(new RegExp(`${left.slice(0, MIN_DIGITS)}[0-9a-f]*`, 'gi'), (digits) => {
    if (!left.startsWith(digits.toLowerCase())) return digits
    const replacement = next.slice(0, digits.length)
    return /[A-F]/.test(digits) ? replacement.toUpperCase() : replacement
  })
}

/** Whether the text holds the commit or digest, whole or as its first 7 or more digits. */
export function mentions(text: string, id: string): boolean {
  return replaceMentions(text, id.slice(id.indexOf(':') + 1), '') !== text
}

export function withVariablesMoved(
  kustomizations: Configuration['kustomizations'],
  left: string,
  next: string,
): Configuration['kustomizations'] {
  const moved = Object.entries(kustomizations).map(([key, each]) => {
    if (!each.postBuild?.substitute) return [key, each]
    const variables = Object.entries(each.postBuild.substitute).map(([name, value]) => [
      name,
      replaceMentions(value, left, next),
    ])
    return [
      key,
      { ...each, postBuild: { ...each.postBuild, substitute: Object.fromEntries(variables) } },
    ]
  })
  return Object.fromEntries(moved)
}

/** With these variables laid over those of each kustomization. `null` removes one. */
export function withVariables(configuration: Configuration, variables: Settings): Configuration {
  const kustomizations = Object.entries(configuration.kustomizations).map(([key, each]) => [
    key,
    normalKustomization(overlay(each, { postBuild: { substitute: variablesFor(key, variables) } })),
  ])
  return { ...configuration, kustomizations: Object.fromEntries(kustomizations) }
}

/** Every variable of every kustomization, as its name and value. */
export function variablesOf({ kustomizations }: Configuration): [string, string][] {
  return Object.values(kustomizations).flatMap(({ postBuild }) =>
    Object.entries(postBuild?.substitute ?? {}),
  )
}

const RELEASE_NAME = /(tag|version|digest|sha|build(_?(id|number))?|release|revision)$/i
/** A version, a commit, or an image with its tag. */
const RELEASE_VALUE =
  /^((v\d+(\.\d+)*|\d+\.\d+\.\d+)([-+_]\S+)?|(\w+-)?(?=\d*[a-f])[0-9a-f]{7,40}|[\w.:-]+\/[\w./-]+:[\w.-]+)$/

/** The variables that may choose an image, and that `commit` does not settle. A digest outranks a tag. */
export function releaseVariables(configuration: Configuration, commit: string): string[] {
  const open = variablesOf(configuration).filter(
    ([name, value]) =>
      value.includes('sha256:') ||
      (!mentions(value, commit) && (RELEASE_NAME.test(name) || RELEASE_VALUE.test(value))),
  )
  return [...new Set(open.map(([name]) => name))]
}
