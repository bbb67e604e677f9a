import type { ChildProcess } from 'node:child_process'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import FakeTimers from '@sinonjs/fake-timers'
import type { VirtualClock } from '../../sandbox/clock.js'

const { setImmediate, setTimeout: realTimeout } = globalThis
const REAL_WORK = /^(FSReq|CloseReq|Immediate|MessagePort|ProcessWrap|PipeWrap)/
/** A child process is gone from Node's list a few turns of the event loop before its end is told. */
const TURNS_AFTER_WORK = 3
/** Real milliseconds after which work that waits for nothing that we can see counts as stuck. */
const STUCK_AFTER_MS = 20_000

interface VitestWorker {
  resolvingModules: Set<string>
  evaluatedModules: { idToModuleMap: Map<string, { promise?: unknown; evaluated: boolean }> }
}

/** Files, child processes and `import()` take real time, during which fake time must stand still. */
function countRealWork(): number {
  const worker = (globalThis as { __vitest_worker__?: VitestWorker }).__vitest_worker__
  let count = worker?.resolvingModules.size ?? 0
  for (const module of worker?.evaluatedModules.idToModuleMap.values() ?? []) {
    if (module.promise && !module.evaluated) count += 1
  }
  return count + process.getActiveResourcesInfo().filter((type) => REAL_WORK.test(type)).length
}

let session: { clock: VirtualClock; running: number; ended: Promise<void> } | undefined

async function drive(clock: VirtualClock, isDone: () => boolean): Promise<void> {
  const timers = FakeTimers.install({
    now: clock.now(),
    toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'],
    shouldClearNativeTimers: true,
  })
  // Node's count can stay level while one program ends and the next starts.
  const children = new Set<ChildProcess>()
  const follow = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process
    children.add(child.once('close', () => children.delete(child)))
  }
  subscribe('child_process', follow)
  let idleWork = countRealWork()
  let lastProgress = performance.now()
  let turnsToWait = 0
  try {
    for (;;) {
      await new Promise((resolve) => setImmediate(resolve))
      if (isDone()) return
      const work = countRealWork()
      idleWork = Math.min(idleWork, work)
      const isIdle = work === idleWork && ![...children].some(({ pid }) => pid)
      if (!isIdle) turnsToWait = TURNS_AFTER_WORK
      else if (turnsToWait-- > 0) continue
      const next = Math.min(timers.timerHeap?.peek()?.callAt ?? Infinity, clock.next)
      if (isIdle && next < Infinity) {
        timers.now = next
        // The world goes first, so that a timer at the same instant sees what has happened.
        clock.advanceTo(next)
        timers.tick(0)
        lastProgress = performance.now()
      } else if (isIdle && performance.now() - lastProgress > STUCK_AFTER_MS) {
        throw new Error('The run neither ends nor waits for a timer.')
      } else await new Promise((resolve) => realTimeout(resolve, 1))
    }
  } finally {
    unsubscribe('child_process', follow)
    timers.uninstall()
    session = undefined
  }
}

/** Runs `work` with the global timers faked, and moves them and `clock` whenever it is idle. */
export async function inFakeTime<T>(clock: VirtualClock, work: () => Promise<T>): Promise<T> {
  if (session && session.clock !== clock) throw new Error('Two worlds cannot run at once.')
  const current = (session ??= { clock, running: 0, ended: drive(clock, () => !session?.running) })
  current.running += 1
  try {
    return await Promise.race([work(), current.ended as Promise<never>])
  } finally {
    current.running -= 1
    if (current.running === 0) await current.ended
  }
}
