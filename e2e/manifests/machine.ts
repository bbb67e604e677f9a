import { tmpdir } from 'node:os'
import { delimiter } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Clock } from '../../src/core/clock.js'
import type { Machine } from '../../src/services/git/programs.js'

const clock: Clock = {
  now: () => Date.now(),
  sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)),
  limit: (ms, work) => work(AbortSignal.timeout(ms)),
}

const TOOLS = fileURLToPath(new URL('../../.tools/env/bin', import.meta.url))

/** This machine, with real time. The programs in `.tools/` come first, as in CI. */
export const machine: Machine = {
  path: [TOOLS, process.env.PATH].join(delimiter),
  tempFolder: tmpdir(),
  clock,
}
