import { readFileSync } from 'node:fs'
import type { History } from './history.js'

/**
 * Histories in which the action was once wrong, one a line. To keep another, add the first line
 * that `bench/histories.ts` prints for it, with a title that says what is right.
 */
export const KEPT = readFileSync(new URL('kept.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as { title: string; history: History })
