import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const FAST_CLOCK = new URL('../sandbox/runner/fast-clock.mjs', import.meta.url).href

/** Simulated time, which the sandbox shares with steps that run one at a time. */
export function createFileClock(folder: string) {
  const file = join(folder, 'clock')
  const now = (): number => Number(readFileSync(file, 'utf8'))
  writeFileSync(file, String(Date.now()))
  return {
    now,
    sleep: async (ms: number): Promise<void> => writeFileSync(file, String(now() + ms)),
    /** With these, a Node process moves this clock where it would wait. */
    variables: { NODE_OPTIONS: `--import=${FAST_CLOCK}`, SANDBOX_CLOCK_FILE: file },
  }
}
