import { hostOf } from '../../../core/git-url.js'
import { Failure } from '../../../core/problem.js'
import { input } from '../../../core/wording.js'
import { mapLeaves, secretPaths } from '../../fields.js'
import type { FluxSpec } from '../model/configuration.js'
import { HIDDEN } from '../model/live.js'
import { CREDENTIAL_KEYS, protectedSettingsOf } from '../model/secret-variables.js'
import { BLOB_SIGN_INS } from '../schema/source-checks.js'
import type { Edit } from './change.js'
import { keysUsedBy, storedKeysOf } from './credentials.js'

// A stored credential never goes to a host that it was not given for.

/** The fields by which a source signs in with something that the cluster holds. */
const SIGN_IN_FIELDS = [
  'localAuthRef',
  'provider',
  'serviceAccountName',
  'useWorkloadIdentity',
  ...BLOB_SIGN_INS,
]

function isNewHost({ live, desired }: Edit): boolean {
  if (!live) return false
  const [from = '', to = ''] = [live.configuration.source.url, desired.source.url]
  return hostOf(from) !== hostOf(to) || (/^http:/i.test(to) && !/^http:/i.test(from))
}

/** A key that the live source does not use may be from any earlier host. */
function foreignKeys(edit: Edit): string[] {
  const { live, desired } = edit
  if (!live) return []
  const known = isNewHost(edit) ? [] : keysUsedBy(live.configuration)
  return storedKeysOf(live.configuration, live).filter(
    (key) => keysUsedBy(desired).includes(key) && !known.includes(key),
  )
}

function keptSignIns({ spec, desired: { source } }: Edit): string[] {
  const hidden = secretPaths(mapLeaves(source, (value) => (value === HIDDEN ? value : null)))
  return [
    ...SIGN_IN_FIELDS.filter((field) => source[field] && spec.source[field] === undefined),
    ...hidden.filter((path) => !/^verify\.|caCertificate$/.test(path)),
  ]
}

export function checkNewHost(edit: Edit): void {
  const given = protectedSettingsOf(edit.spec)
  const keys = foreignKeys(edit).filter((key) => given[key] === undefined)
  const kept = [...new Set([...keys, ...(isNewHost(edit) ? keptSignIns(edit) : [])])]
  if (kept.length === 0) return
  const [from, to] = [edit.live?.configuration, edit.desired].map((it) => it?.source.url)
  throw new Failure({
    message: `The source moves from ${from} to ${to}, which would get the stored credential: ${kept.join(', ')}.`,
    remedy: `Give the new host's credential in the same step, or set the old one to null: a key in ${input('protected-settings')}, or a field in the source's block.`,
  })
}

/**
 * The body of a write that only removes the old host's keys. Nobody has seen whether Azure heeds a
 * null there, so the source moves only once a read shows that they are gone.
 */
export function keyRemovalOf(edit: Edit, wasTried: boolean): object | undefined {
  const given = protectedSettingsOf(edit.spec)
  const keys = foreignKeys(edit).filter(
    (key) => given[key] === null && edit.live?.protectedKeys.includes(key),
  )
  if (keys.length === 0) return undefined
  if (!wasTried) {
    const configurationProtectedSettings = Object.fromEntries(keys.map((key) => [key, null]))
    return { properties: { configurationProtectedSettings } }
  }
  throw new Failure({
    message: `Azure did not remove ${keys.join(', ')}, so the source was not moved.`,
    remedy: "Give the new host's credential in its place.",
  })
}

/** Whether a write of this spec leaves Azure with a credential, which no rollback can take back. */
export function storesCredential(spec: FluxSpec): boolean {
  const keys = Object.entries(protectedSettingsOf(spec)).filter(([, value]) => value)
  return keys.some(([key]) => CREDENTIAL_KEYS.includes(key)) || secretPaths(spec.source).length > 0
}
