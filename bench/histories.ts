// Plays seeded histories against the sandbox, and holds each verdict against the cluster's truth.
//   tsx bench/histories.ts [count] [first seed] [--each]
// A count of 1 tells that one history in full. It prints a line for each wrong answer outside the
// blind spots. With --each it prints one for every answer, so that two versions can be compared.
import { drawHistory } from '../__tests__/kinds/flux/verdict/histories/draw.js'
import { narrate } from '../__tests__/kinds/flux/verdict/histories/narrate.js'
import { play } from '../__tests__/kinds/flux/verdict/histories/play.js'
import {
  type Answer,
  answersOf,
  isUnexplained,
  lineOf,
  survey,
  tally,
} from '../__tests__/kinds/flux/verdict/histories/tally.js'

async function replay(seed: number): Promise<Answer[]> {
  const played = await play(drawHistory(seed))
  if (played.earlier) console.log(`The earlier run:\n${narrate(played.earlier)}\n\nThe step:`)
  const answers = answersOf(played)
  console.log([narrate(played), '', ...answers.map(lineOf)].join('\n'))
  return answers
}

async function count(histories: number, firstSeed: number, listsEach: boolean): Promise<Answer[]> {
  const answers: Answer[] = []
  for await (const answer of survey(histories, firstSeed)) {
    answers.push(answer)
    if (listsEach || isUnexplained(answer)) console.log(lineOf(answer))
    if (answers.length % 1000 === 0) console.error(`At seed ${answer.id}.`)
  }
  console.log()
  for (const [outcome, times] of Object.entries(tally(answers))) {
    console.log(`${String(times).padStart(6)}  ${outcome}`)
  }
  const wrong = answers.filter(({ why }) => why)
  console.log(
    `\n${histories} histories gave ${answers.length} answers. ${wrong.length} were wrong, ` +
      `${wrong.filter(isUnexplained).length} of them outside the blind spots.`,
  )
  return answers
}

const words = process.argv.slice(2)
const [histories = 20_000, firstSeed = 1] = words.filter((word) => word !== '--each').map(Number)
if (Number.isInteger(histories) && histories > 0 && Number.isInteger(firstSeed)) {
  const listsEach = words.includes('--each')
  const isReplay = histories === 1 && !listsEach
  const answers = await (isReplay ? replay(firstSeed) : count(histories, firstSeed, listsEach))
  process.exitCode = answers.some(isUnexplained) ? 1 : 0
} else {
  console.error('Give whole numbers: tsx bench/histories.ts [count] [first seed] [--each]')
  process.exitCode = 2
}
