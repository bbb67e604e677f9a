import * as z from 'zod'
import type { Problems } from '../config/problems.js'
import { childOf, childrenOf, type Tree } from '../config/tree.js'
import { mapOf, matching, type Protect, scalar, secret } from '../config/validation/schemas.js'
import type { Secret } from '../core/secret.js'
import type { Settings } from './fields.js'

// The fields that the schemas of several kinds share.

type Text = z.ZodType<string, string>

export const GUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i
/** The name becomes part of a URL, where `.` and `..` would mean something else. */
export const RESOURCE_GROUP = /^[\p{L}\p{N}_().-]{1,90}(?<!\.)$/u

export const guid = (): Text => matching(GUID, 'a GUID')

export const armId = (): Text =>
  matching(
    /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]/i,
    'an Azure resource id, /subscriptions/…/resourceGroups/…',
  )

/** `West Europe` is `westeurope`. */
export const azureRegion = (): Text => scalar((typed) => typed.replace(/\s/g, '').toLowerCase())

export const apiVersion = matching(
  /^\d{4}-\d\d-\d\d(-preview)?$/,
  'an API version such as 2024-11-01',
).describe("The version of Azure's API to use for this resource.")

/** An empty value is left out, like an empty input, and so keeps the live secret. */
export function protectedSettings(protect: Protect): z.ZodType<Settings<Secret>> {
  return z.pipe(
    mapOf(secret(protect).nullable()),
    z.transform((given) =>
      Object.fromEntries(Object.entries(given).filter(([, value]) => value?.reveal() !== '')),
    ),
  )
}

export function warnOfEmptyProtectedSettings(body: Tree, problems: Problems): void {
  const settings = ['configurationProtectedSettings', 'substituteSecrets']
    .flatMap((field) => childOf(body, field) ?? [])
    .flatMap((mapping) => [...childrenOf(mapping)])
  for (const { at, value } of settings) {
    if (value !== '') continue
    problems.warn(
      at,
      'This protected setting is empty, so it is left out. Is its GitHub secret set, and is the one above it a single line? To remove a setting, write null.',
    )
  }
}
