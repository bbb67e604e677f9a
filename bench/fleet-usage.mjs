// Preloaded into the step, whose last line then tells what it used.
import { writeSync } from 'node:fs'
import process from 'node:process'

process.on('exit', () => writeSync(2, `\nusage=${JSON.stringify(process.resourceUsage())}\n`))
