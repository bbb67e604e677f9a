// Plays seeded histories against the sandbox, and holds each verdict against the cluster's truth.
//   tsx scripts/histories.ts [count] [first seed]
// A count of 1 tells that one history in full.
import { drawHistory } from '../__tests__/verdict/histories/draw.js'
import { narrate } from '../__tests__/verdict/histories/narrate.js'
import { BLIND_SPOTS, rule } from '../__tests__/verdict/histories/oracle.js'
import { play } from '../__tests__/verdict/histories/play.js'
import { tally } from '../__tests__/verdict/histories/tally.js'

async function replay(seed: number): Promise<boolean> {
  const played = await play(drawHistory(seed))
  const { outcome, isWrong, why } = rule(played)
  console.log(`${narrate(played)}\n\n${why ? `${outcome}: ${why}` : outcome}`)
  return !isWrong
}

async function survey(count: number, firstSeed: number): Promise<boolean> {
  const { outcomes, wrong } = await tally(count, firstSeed, (soFar, played) => {
    if (played % 1000 === 0) console.error(`${played} played, ${soFar.wrong.length} wrong`)
  })
  for (const [outcome, times] of Object.entries(outcomes).sort()) {
    console.log(`${String(times).padStart(6)}  ${outcome}`)
  }
  console.log('\nWhat ARM cannot show:')
  for (const [name, reason] of Object.entries(BLIND_SPOTS)) console.log(`  ${name}: ${reason}`)
  console.log(['', ...wrong, `${wrong.length} of ${count} answers were wrong.`].join('\n'))
  return wrong.length === 0
}

const [count = 20_000, firstSeed = 1] = process.argv.slice(2).map(Number)
if (Number.isInteger(count) && count > 0 && Number.isInteger(firstSeed)) {
  const isRight = await (count === 1 ? replay(firstSeed) : survey(count, firstSeed))
  process.exitCode = isRight ? 0 : 1
} else {
  console.error('Give whole numbers: tsx scripts/histories.ts [count] [first seed]')
  process.exitCode = 2
}
