export type Action = 'none' | 'create' | 'update' | 'replace' | 'delete'

export interface FieldChange {
  /** Dotted, in the service's own names: `kustomizations.apps.path`. */
  readonly path: string
  /** Absent when the field is being added. */
  readonly before?: unknown
  /** Absent when the field is being removed. */
  readonly after?: unknown
}

/** Something that a write would destroy. */
export interface Loss {
  /** The names of which any one, in `allow-destroy`, permits it. The most specific comes first. */
  readonly names: readonly string[]
  /** What would go, as a sentence. */
  readonly description: string
  /** How to make the change and keep the data, as a sentence. */
  readonly remedy?: string
  /** A command that protects the live object, where no setting of the configuration can. */
  readonly keepByHand?: string
  /** What allowed it. The gate sets that, and refuses a loss without it. */
  readonly allowedBy?: string
}

export interface Change {
  readonly action: Action
  readonly fields: readonly FieldChange[]
  /** The paths of the secrets that are sent. Azure hides their values, so they alone are no change. */
  readonly secrets: readonly string[]
  readonly losses: readonly Loss[]
  /** False when nothing differs, or only a pin that lags its branch. */
  readonly isDrift: boolean
}

export const NO_CHANGE: Change = {
  action: 'none',
  fields: [],
  secrets: [],
  losses: [],
  isDrift: false,
}

export function pathsOf(fields: readonly FieldChange[]): string[] {
  return fields.map(({ path }) => path)
}

/** The change, followed by another of these fields. One that ends as it began drops out. */
export function withFields(change: Change, later: readonly FieldChange[]): Change {
  const fields = new Map(change.fields.map((field) => [field.path, field]))
  for (const field of later) {
    const { before } = fields.get(field.path) ?? field
    if (before === field.after) fields.delete(field.path)
    else fields.set(field.path, { ...field, before })
  }
  const action = change.action === 'none' ? 'update' : change.action
  return { ...change, action, fields: [...fields.values()] }
}

export function isAllowed(names: Loss['names'], allowDestroy: true | readonly string[]): boolean {
  if (allowDestroy === true) return true
  return names.some((name) =>
    allowDestroy.some((each) => each.toLowerCase() === name.toLowerCase()),
  )
}

/** What goes, and what allowed that. */
export function lossText({ description, allowedBy }: Loss): string {
  return allowedBy ? `${description} Allowed by ${allowedBy}.` : description
}
