export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE

/** Time, in milliseconds. Once the run is cancelled, `sleep` and `limit` reject with Cancelled. */
export interface Clock {
  now(): number
  sleep(ms: number): Promise<void>
  /** Runs one request. After `ms` it aborts the signal and rejects with a PassingFault. */
  limit<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T>
}

/** `45s`, `2m 5s` or `1h 30m`. */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / SECOND)
  const parts = [
    [Math.floor(seconds / 3600), 'h'],
    [Math.floor(seconds / 60) % 60, 'm'],
    [seconds % 60, 's'],
  ] as const
  const shown = parts.filter(([amount]) => amount > 0).map(([amount, unit]) => `${amount}${unit}`)
  return shown.slice(0, 2).join(' ') || '0s'
}
