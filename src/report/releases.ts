import type { ListedRelease, Release } from '../core/release.js'
import { firstNames, oneLine } from './text.js'

// A release in words, for the log and the summary. All that a record holds is outside text.

const MAX_VARIABLES = 5

export function shortRevision(id: string): string {
  return id.slice(0, id.indexOf(':') + 8)
}

export function timeText(iso: string): string {
  return `${new Date(iso).toISOString().slice(0, 16).replace('T', ' ')} UTC`
}

export function variablesText({ variables }: Release): string {
  const pairs = Object.entries(variables).map(([name, value]) => oneLine(`${name}=${value}`, 80))
  return pairs.length > 0 ? firstNames(pairs, MAX_VARIABLES) : ''
}

export function whoAndWhen({ by, at }: Release): string {
  return `${by ? `by ${oneLine(by, 100)} ` : ''}on ${timeText(at)}`
}

/** `1a2b3c4 "Fix the cart" with TAG=2.3.0, deployed by ana on 2027-01-02 09:30 UTC` */
export function releaseText(release: Release): string {
  const { commit, subject, command } = release
  const variables = variablesText(release)
  const what = [
    shortRevision(commit),
    subject && `"${oneLine(subject, 80)}"`,
    variables && `with ${variables}`,
  ]
  const verb = command === 'rollback' ? 'rolled back to' : 'deployed'
  return `${what.filter(Boolean).join(' ')}, ${verb} ${whoAndWhen(release)}`
}

export function listedText(release: ListedRelease): string {
  const { configuration, command, status, runsOn } = release
  return `${configuration}: ${command} ${status}${runsOn > 0 ? ' (runs now)' : ''}: ${releaseText(release)}`
}

export function holdText(hold: Release): string {
  return `It was held ${whoAndWhen(hold)}${hold.reason ? `: "${oneLine(hold.reason, 500)}"` : ''}.`
}
