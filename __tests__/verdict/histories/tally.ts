import { drawHistory } from './draw.js'
import { rule } from './oracle.js'
import { play } from './play.js'

export interface Tally {
  /** How many histories ended in each way. */
  outcomes: Record<string, number>
  /** A line for each wrong answer, with its seed. */
  wrong: string[]
}

export async function tally(
  count: number,
  firstSeed: number,
  onEach?: (soFar: Tally, played: number) => void,
): Promise<Tally> {
  const outcomes: Record<string, number> = {}
  const wrong: string[] = []
  for (let seed = firstSeed; seed < firstSeed + count; seed += 1) {
    const { outcome, isWrong, why } = rule(await play(drawHistory(seed)))
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
    if (isWrong) wrong.push(`seed ${seed}: ${outcome}: ${why}`)
    onEach?.({ outcomes, wrong }, seed - firstSeed + 1)
  }
  return { outcomes, wrong }
}
