import { type Clock, SECOND } from '../core/clock.js'

/** How long a failure is kept, or an answer that a push could change. */
const MAX_AGE = 25 * SECOND

/** Runs `load` on first use, and shares its result. */
export function lazy<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined
  return () => (loading ??= load())
}

/** Answers each key once. Callers that ask while a promise is pending share it. */
export class Memo<Value, Key = string> {
  readonly #values = new Map<Key, Value>()

  get(key: Key, compute: () => Value): Value {
    if (!this.#values.has(key)) this.#values.set(key, compute())
    return this.#values.get(key) as Value
  }
}

/** Shares a request that is in flight, and keeps its answer for the run if it `isFinal`. */
export function cache<T>(
  clock: Clock,
  isFinal: (answer: T) => boolean,
): (key: string, ask: () => Promise<T>) => Promise<T> {
  const entries = new Map<string, { readonly answer: Promise<T>; expiresAt: number }>()
  return (key, ask) => {
    const known = entries.get(key)
    if (known && clock.now() < known.expiresAt) return known.answer
    const entry = { answer: ask(), expiresAt: Infinity }
    const forgetSoon = (): void => {
      entry.expiresAt = clock.now() + MAX_AGE
    }
    entry.answer.then((answer) => isFinal(answer) || forgetSoon(), forgetSoon)
    entries.set(key, entry)
    return entry.answer
  }
}
