import { drawHistory } from './draw.js'
import { mistakeIn } from './oracle.js'
import { play, type Played } from './play.js'
import { type BlindSpot, blindSpotOf } from './twins.js'

export interface Answer {
  /** The seed, and for a history's earlier run an `e` after it. */
  id: string
  status: string | undefined
  /** The status, if it was right. */
  outcome: string
  /** Set if it was wrong. */
  why?: string
  blindSpot?: BlindSpot
  played: Played
}

/** The rulings on a history's runs, the earlier one first. */
export async function answersOf(whole: Played): Promise<Answer[]> {
  const { seed } = whole.history
  const answers: Answer[] = []
  for (const played of [whole.earlier ?? [], whole].flat()) {
    const { status } = played.result
    const mistake = mistakeIn(played)
    const blindSpot = mistake && (await blindSpotOf(played))
    const id = played === whole ? `${seed}` : `${seed}e`
    answers.push({ id, status, outcome: status!, ...mistake, blindSpot, played })
  }
  return answers
}

export async function* survey(count: number, firstSeed: number): AsyncGenerator<Answer> {
  for (let seed = firstSeed; seed < firstSeed + count; seed += 1) {
    yield* await answersOf(await play(drawHistory(seed)))
  }
}

export const outcomeOf = ({ outcome, blindSpot }: Answer): string =>
  blindSpot ? `${outcome}, in a blind spot: ${blindSpot}` : outcome

export const lineOf = (answer: Answer): string =>
  [answer.id, answer.status, outcomeOf(answer), answer.why].filter(Boolean).join('\t')

/** A wrong answer that has no twin. */
export const isUnexplained = ({ why, blindSpot }: Answer): boolean => Boolean(why) && !blindSpot

/** How often each outcome comes in the list. */
export function tally(outcomes: string[]): Record<string, number> {
  const counts: Record<string, number> = {}
  for (const outcome of outcomes.toSorted()) counts[outcome] = (counts[outcome] ?? 0) + 1
  return counts
}
