import { headline, type Problem } from '../core/problem.js'
import { oneLine, printable } from './text.js'

/** The runner cuts an annotation at 4,096 characters, and the remedy must come before that. */
const LONGEST_HEADLINE = 2000

/** The cause on the first line, then the remedy, the correlation id and the whole error. */
export function annotationText(problem: Problem): string {
  const { message, detail, remedy, correlationId } = problem
  const [first = '', ...others] = printable(headline(problem)).split('\n')
  // With nothing to come after it, a long list of problems needs no making way.
  const makesWay = headline(problem).length > LONGEST_HEADLINE && (remedy ?? correlationId)
  const isCut = makesWay || first.length > LONGEST_HEADLINE
  const whole = [isCut && message, detail !== message && detail].filter(Boolean).join('\n')
  const lines = [
    oneLine(first, LONGEST_HEADLINE),
    ...(isCut ? [] : others),
    remedy,
    correlationId && `Correlation id: ${correlationId}`,
    whole && `The whole error: ${whole}`,
  ]
  return printable(lines.filter(Boolean).join('\n')).trimEnd()
}
