import { diff, type Fields } from '../../fields.js'
import { type Configuration, SOURCE_BLOCKS } from './configuration.js'
import { isNudged } from './nudge.js'

const TIMEOUT = /\.timeoutInSeconds$/

/** In ARM's own names. */
export function propertiesOf({ source, ...rest }: Configuration): Fields {
  return { ...rest, [SOURCE_BLOCKS[rest.sourceKind]]: source }
}

/** The paths in which two specs differ, apart from timeouts that were only nudged. */
export function differences(a: Configuration, b: Configuration): string[] {
  return diff(propertiesOf(a), propertiesOf(b))
    .filter(({ path, before, after }) => !(TIMEOUT.test(path) && isNudged(before, after)))
    .map(({ path }) => path)
}
