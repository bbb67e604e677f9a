import { isDeepStrictEqual } from 'node:util'
import type { FieldChange } from '../core/change.js'
import type { Redactor } from '../core/redactor.js'
import { holdsSecret, mayShowLive } from '../core/secret-names.js'
import type { Step } from '../kinds/resource.js'
import { settingAt, WITHHELD, withoutLiveValues } from '../kinds/withheld.js'

/**
 * A change as it may be shown. The Redactor knows only this run's secrets, so the other values are
 * judged by their name and form. What an undo writes was read from Azure too.
 */
export function withoutSecrets(
  { change, undoInputs }: Pick<Step, 'change' | 'undoInputs'>,
  redactor: Redactor,
  isUndo: boolean,
): Pick<Step, 'change' | 'undoInputs'> {
  /** Whatever the old value looks like, it was a secret if one takes its place. */
  const becomesSecret = ({ path, before, after }: FieldChange): boolean =>
    before !== undefined &&
    (!isDeepStrictEqual({ after }, redactor.data({ after })) ||
      change.secrets.includes(`configurationProtectedSettings.${settingAt(path)}`))
  const fields = change.fields.map((field): FieldChange => {
    const { path, before, after } = field
    const name = settingAt(path)
    const isLive = (value: unknown): boolean =>
      name !== undefined && typeof value === 'string' && !mayShowLive(name, value)
    const isGiven = name !== undefined && typeof after === 'string' && holdsSecret(name, after)
    return {
      ...field,
      path: redactor.name(path),
      ...((becomesSecret(field) || isLive(before)) && { before: WITHHELD }),
      ...((isGiven || (isUndo && isLive(after))) && { after: WITHHELD }),
    }
  })
  const secrets = change.secrets.map((path) => redactor.name(path))
  const changed = change.fields.map(({ path, before }) => ({ path, value: before }))
  const isShown = undoInputs && !change.fields.some(becomesSecret)
  return {
    change: redactor.data({ ...change, fields, secrets }),
    undoInputs: isShown ? withoutLiveValues(undoInputs, changed) : undefined,
  }
}
