import { expect, it } from 'vitest'
import { drawHistory } from './histories/draw.js'
import { rule } from './histories/oracle.js'
import { play, type Played } from './histories/play.js'
import { tally } from './histories/tally.js'

// Replay a seed with `npx tsx scripts/histories.ts 1 <seed>`.
it('gives no false green, false red or needless time-out in 500 histories', async () => {
  const { outcomes, wrong } = await tally(500, 1)
  console.info(outcomes)
  expect(wrong).toEqual([])
  for (const status of ['ready', 'failed']) expect(outcomes[status]).toBeGreaterThan(100)
  for (const status of ['superseded', 'healthy']) expect(outcomes[status]).toBeGreaterThan(0)
}, 600_000)

it('has an oracle that catches the opposite answer, and one given too soon', async () => {
  const answering = (played: Played, status: string, endedAt = played.endedAt) => {
    const outputs = { 'applied-revision': played.commits[played.history.step.wish.commit]! }
    const result = { ...played.result, status, outputs, exitCode: status === 'ready' ? 0 : 1 }
    return rule({ ...played, result, endedAt }).outcome
  }
  const histories = Array.from({ length: 40 }, (_, index) => drawHistory(index + 1)).filter(
    ({ disturbance, step, past }) =>
      !disturbance && !step.anyRevision && past.every(({ wish }) => wish.commit < step.wish.commit),
  )
  expect(histories.length).toBeGreaterThan(8)
  for (const history of histories) {
    const played = await play(history)
    const [isGreen, later] = [played.result.exitCode === 0, played.endedAt + 5 * 60_000]
    expect([
      answering(played, isGreen ? 'failed' : 'ready', later),
      answering(played, 'timed-out', later),
      answering(played, 'ready', Math.max(played.startedAt - 61_000, played.moments[0]!.at)),
    ]).toEqual([isGreen ? 'false red' : 'false green', 'needless time-out', 'false green'])
  }
})
