import type { Problem } from './problem.js'

/** Any text is safe here: the runner's side redacts it and disarms workflow commands. */
export interface Log {
  info(text: string): void
  debug(text: string): void
  /** Shown once however often it is raised, and kept for the Report. */
  warn(problem: Problem): void
}

/** For work whose lines would only be repeated. Its warnings still count. */
export function withoutInfo(log: Log): Log {
  const debug = (text: string): void => log.debug(text)
  return { info: debug, debug, warn: (problem) => log.warn(problem) }
}
