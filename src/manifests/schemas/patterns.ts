import { createContext, Script } from 'node:vm'
import { FLUX_SCHEMAS } from './catalog.js'

/** What Go's regular expressions have and JavaScript's lack, or read in another way. */
const GO_ONLY = /\[:\^?\w+:\]|\[\^?\]|\\[pPAzQC]|\\x\{|\(\?[^:]/
const TIMEOUT_MS = 1000

/** These take linear time, and need no clock, which costs more than the match. */
const FLUX_PATTERNS = new Map(
  JSON.stringify(FLUX_SCHEMAS)
    .match(/(?<="pattern":)"[^"]*"/g)
    ?.map((json) => [JSON.parse(json) as string, new RegExp(JSON.parse(json) as string)]),
)

const answers = new Map<string, boolean>()
const script = new Script('new RegExp(pattern).test(text)')
let context: object | undefined
let hasTimedOut = false

/**
 * Whether the API server is sure to find that the text does not match. A pattern is outside text,
 * and one that Go matches in linear time can take JavaScript for ever, so it runs against a clock.
 */
export function missesPattern(text: string, pattern: string): boolean {
  const known = FLUX_PATTERNS.get(pattern)
  if (known) return !known.test(text)
  if (hasTimedOut || GO_ONLY.test(pattern) || /[^ -~]/.test(text)) return false
  const key = `${text}\n${pattern}`
  let misses = answers.get(key)
  if (misses !== undefined) return misses
  try {
    context = Object.assign(context ?? createContext(), { pattern, text })
    misses = script.runInContext(context, { timeout: TIMEOUT_MS }) === false
  } catch (error) {
    hasTimedOut = (error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT'
    misses = false
  }
  answers.set(key, misses)
  return misses
}
