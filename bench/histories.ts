// Plays seeded histories against the sandbox, and holds each verdict against the cluster's truth.
//   tsx bench/histories.ts [count] [first seed] [--each]
//   tsx bench/histories.ts <file with one history as JSON, or words from the title of a kept one>
// One history is told in full, and its first line is the history as data. Of many, it prints a line
// for each wrong answer outside the blind spots, or with --each for every answer.
import { existsSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { drawHistory } from '../__tests__/kinds/flux/verdict/histories/draw.js'
import type { History } from '../__tests__/kinds/flux/verdict/histories/history.js'
import { KEPT } from '../__tests__/kinds/flux/verdict/histories/kept.js'
import { narrate } from '../__tests__/kinds/flux/verdict/histories/narrate.js'
import { play, type Played } from '../__tests__/kinds/flux/verdict/histories/play.js'
import { removeCheckout } from '../__tests__/kinds/flux/verdict/histories/programs.js'
import {
  answersOf,
  isUnexplained,
  lineOf,
  outcomeOf,
  survey,
  tally,
} from '../__tests__/kinds/flux/verdict/histories/tally.js'
import { median } from './measure.js'

/** Returns whether every answer was right, or lay in a blind spot. */
async function replay(history: History): Promise<boolean> {
  const played = await play(history)
  console.log(JSON.stringify(history))
  if (played.earlier) console.log(`The earlier run:\n${narrate(played.earlier)}\n\nThe step:`)
  const answers = await answersOf(played)
  console.log([narrate(played), '', ...answers.map(lineOf)].join('\n'))
  return !answers.some(isUnexplained)
}

/** What an `apply` changed in a configuration that nobody else had touched for long. */
function kindOfChange({ history, wroteAt }: Played): string | undefined {
  const { past, earlierRun, step, disturbance, faultRate } = history
  const isAlone = past.length === 1 && !earlierRun && !disturbance && !faultRate
  const [old] = past
  if (!old || !isAlone || step.command !== 'apply' || wroteAt.length === 0) return undefined
  if (old.wish.commit !== step.wish.commit) return 'a new commit'
  const isSame = old.wish.path === step.wish.path && old.wish.tag === step.wish.tag
  return isSame ? undefined : 'a change of settings'
}

async function count(histories: number, firstSeed: number, listsEach: boolean): Promise<boolean> {
  const outcomes: string[] = []
  const waits: Record<string, number[]> = {}
  let [wrong, unexplained, stopped] = [0, 0, 0]
  for await (const answer of survey(histories, firstSeed)) {
    outcomes.push(outcomeOf(answer))
    if (answer.why) wrong += 1
    if (isUnexplained(answer)) unexplained += 1
    if (answer.played.askedToDestroy) stopped += 1
    if (listsEach || isUnexplained(answer)) console.log(lineOf(answer))
    if (outcomes.length % 1000 === 0) console.error(`At seed ${answer.id}.`)
    const change = answer.outcome === 'ready' && kindOfChange(answer.played)
    if (change) (waits[change] ??= []).push(answer.played.result.elapsedMs / 1000)
  }
  console.log()
  for (const [outcome, times] of Object.entries(tally(outcomes))) {
    console.log(`${String(times).padStart(6)}  ${outcome}`)
  }
  console.log(
    `\n${histories} histories gave ${outcomes.length} answers. ${wrong} were wrong, ` +
      `${unexplained} of them outside the blind spots.`,
  )
  console.log(`The guard on data stopped ${stopped} steps, which ran again with allow-destroy.`)
  for (const [change, seconds] of Object.entries(waits)) {
    const middle = Math.round(median(seconds))
    console.log(`The median of ${seconds.length} steps until ready was ${middle} s for ${change}.`)
  }
  return unexplained === 0
}

function main(words: string[]): Promise<boolean> {
  const listsEach = words.includes('--each')
  const [first = '5000', second = '1'] = words.filter((word) => word !== '--each')
  const [histories, firstSeed] = [Number(first), Number(second)]
  if (Number.isInteger(histories) && histories > 0 && Number.isInteger(firstSeed)) {
    const isReplay = histories === 1 && !listsEach
    return isReplay ? replay(drawHistory(firstSeed)) : count(histories, firstSeed, listsEach)
  }
  if (existsSync(first)) return replay(JSON.parse(readFileSync(first, 'utf8')) as History)
  const kept = KEPT.find(({ title }) => title.includes(first))
  if (kept) return replay(kept.history)
  throw new Error(`'${first}' is no count, no file, and in the title of no kept history.`)
}

// tsx tidies its cache as it starts. Fake time would take that for the idle state, and run ahead.
while (process.getActiveResourcesInfo().some((type) => type.startsWith('FSReq'))) await sleep(20)
process.on('exit', removeCheckout)
process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1
