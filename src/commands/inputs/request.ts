import { Placeholders } from '../../config/placeholders.js'
import { Problems } from '../../config/problems.js'
import type { Protect } from '../../config/validation/schemas.js'
import type { Intent, StepRelease } from '../../engine/intent.js'
import type { Workspace } from './config.js'
import { type GivenInputs, type ParsedInputs, readOptions } from './inputs.js'
import type { Options } from './table.js'

/** A command with the inputs that it accepts, parsed but not yet checked. */
export interface CommandRequest extends Workspace {
  readonly command: string
  readonly given: GivenInputs
  readonly inputs: ParsedInputs
  /** Each is unset if its input could not be read, which has been reported. */
  readonly variables?: ReadonlyMap<string, string>
  readonly secrets?: ReadonlyMap<string, string>
  readonly environment?: string
  /** What the step gave itself. `variables` above has the environment's too. */
  readonly own: Pick<StepRelease, 'substitute'> & {
    readonly variables: ReadonlyMap<string, string>
  }
  readonly protect: Protect
  readonly problems: Problems
}

/** Each family of commands has one. Its Intent counts only if it has added no problem. */
export type Reader = (request: CommandRequest) => Intent

export interface FilledRequest extends CommandRequest {
  readonly placeholders: Placeholders
  readonly options: Options
  readonly isForPreviews: boolean
}

interface Filling {
  /** Is told of each `${secrets.NAME}` that has no value. Unset: the command sends no secret. */
  readonly missingSecrets?: Problems
  readonly isForPreviews?: boolean
}

/** Fills the placeholders into the inputs, and checks the options among them. */
export function filled(request: CommandRequest, filling: Filling = {}): FilledRequest {
  const { inputs, protect, problems } = request
  const { missingSecrets = new Problems(), isForPreviews = false } = filling
  const placeholders = new Placeholders({ ...request, isForPreviews, missingSecrets })
  for (const [name, tree] of inputs) {
    // A config is filled in later, once it is known which part of it counts.
    if (name === 'config') continue
    const value = tree && placeholders.fill(tree)
    // An input that comes out empty is unset. `path` stays, to be refused.
    if (value?.value === '' && name !== 'path') inputs.delete(name)
    else inputs.set(name, value)
  }
  return {
    ...request,
    placeholders,
    isForPreviews,
    options: readOptions(inputs, protect, problems),
  }
}
