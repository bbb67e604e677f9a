import { type ChildProcess, execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'

/** Other systems need a program to tell, so they are asked less often. */
const POLL_MS = process.platform === 'linux' ? 25 : 250

/** Calls `onExcess` if the process grows past the limit. Only Linux could enforce one itself. */
export async function watchMemory(
  child: ChildProcess,
  maxBytes: number,
  onExcess: () => void,
): Promise<void> {
  for (;;) {
    await setTimeout(POLL_MS, undefined, { ref: false })
    if (!child.pid || child.exitCode !== null || child.signalCode !== null) return
    const kilobytes = await residentKilobytes(child.pid).catch(() => 0)
    if (kilobytes * 1024 > maxBytes) return onExcess()
  }
}

async function residentKilobytes(pid: number): Promise<number> {
  if (process.platform === 'linux') {
    return Number(/^VmRSS:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1])
  }
  const run = promisify(execFile)
  const { stdout } = await (process.platform === 'win32'
    ? run('C:\\Windows\\System32\\tasklist.exe', ['/fi', `pid eq ${pid}`, '/fo', 'csv', '/nh'])
    : run('/bin/ps', ['-o', 'rss=', '-p', String(pid)]))
  // tasklist's last column is like "1,234 K".
  return Number(stdout.split('","').at(-1)?.replace(/\D/g, ''))
}
