// Preloaded into a step. Whenever the step has nothing to do but wait, its clock jumps to the next
// timer, and the sandbox learns the new time through a file.
import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import process from 'node:process'
import { setImmediate } from 'node:timers'
import FakeTimers from '@sinonjs/fake-timers'

const file = process.env.SANDBOX_CLOCK_FILE
const clock = FakeTimers.install({
  now: Number(readFileSync(file, 'utf8')),
  toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'],
})

process.on('beforeExit', () => {
  if (process.exitCode !== undefined || clock.countTimers() === 0) return
  setImmediate(() => {
    clock.next()
    writeFileSync(`${file}.new`, String(clock.now))
    renameSync(`${file}.new`, file)
  })
})
