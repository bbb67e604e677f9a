import { type Clock, formatDuration } from '../core/clock.js'
import { Cancelled, PassingFault } from '../core/problem.js'

/** Real time. It uses only `setTimeout` and `Date`, so that a fake clock can stand in for both. */
export function systemClock(cancellation?: AbortSignal): Clock {
  // A fleet has thousands of timers, and a signal's own list of listeners is slow to change.
  const pending = new Set<() => void>()
  cancellation?.addEventListener('abort', () => pending.forEach((cancel) => cancel()))

  function after(ms: number, onTime: () => void, onCancel: () => void): () => void {
    if (cancellation?.aborted) throw new Cancelled()
    const clear = (): void => {
      clearTimeout(timer)
      pending.delete(cancel)
    }
    const cancel = (): void => {
      clear()
      onCancel()
    }
    const timer = setTimeout(() => {
      clear()
      onTime()
    }, ms)
    pending.add(cancel)
    return clear
  }

  return {
    now: () => Date.now(),
    sleep: (ms) =>
      new Promise((resolve, reject) => after(ms, resolve, () => reject(new Cancelled()))),
    limit: (ms, work) =>
      new Promise((resolve, reject) => {
        const request = new AbortController()
        const giveUp = (error: Error): void => {
          reject(error)
          request.abort()
        }
        const clear = after(
          ms,
          () => giveUp(new PassingFault({ message: `No answer within ${formatDuration(ms)}.` })),
          () => giveUp(new Cancelled()),
        )
        work(request.signal).finally(clear).then(resolve, reject)
      }),
  }
}
