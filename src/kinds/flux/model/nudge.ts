import type { Kustomization, Source } from './configuration.js'

// Azure has no way to start a run, but Flux runs an object whose spec has changed.

/** Moves the timeout by a second, to and fro beside the one that was asked for. */
export function nudge<T extends Source | Kustomization>(object: T, asked: number | undefined): T {
  const now = object.timeoutInSeconds ?? 0
  const home = asked ?? Math.max(now - (now % 2), 2)
  return { ...object, timeoutInSeconds: now === home ? home + 1 : home }
}

/** Whether two timeouts differ only by the second that makes Flux run an object again. */
export function isNudged(a: unknown, b: unknown): boolean {
  return typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) === 1
}
