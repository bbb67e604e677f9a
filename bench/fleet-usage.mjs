// Preloaded into the step, whose last line then tells what it used.
import { readFileSync, writeSync } from 'node:fs'
import process from 'node:process'

process.on('exit', () => {
  const usage = process.resourceUsage()
  // On Linux, maxRSS starts at the size of the parent, which here holds the whole sandbox.
  if (process.platform === 'linux') {
    usage.maxRSS = Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'))[1])
  }
  writeSync(2, `\nusage=${JSON.stringify(usage)}\n`)
})
