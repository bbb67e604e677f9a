import { createHash } from 'node:crypto'
import { seededRandom } from '../../../../../sandbox/flux/simulation.js'

/**
 * Each kind of delay of each object has dice of its own, so that one more roll moves no other.
 * `rolls` are the first results of some of them, in thousandths.
 */
export function diceOf(seed: number, rolls: Record<string, number[]> = {}) {
  const dice = new Map<string, { random: () => number; given: number[] }>()
  return (name: string): number => {
    if (!dice.has(name)) {
      const ownSeed = createHash('sha256').update(`${seed} ${name}`).digest().readInt32BE()
      dice.set(name, { random: seededRandom(ownSeed), given: [...(rolls[name] ?? [])] })
    }
    const { random, given } = dice.get(name)!
    return given.length > 0 ? given.shift()! / 1000 : random()
  }
}
