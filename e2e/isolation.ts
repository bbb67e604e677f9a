import { spawnSync } from 'node:child_process'
import { networkInterfaces } from 'node:os'

export function hasOnlyLoopback(): boolean {
  return Object.values(networkInterfaces()).every((addresses) =>
    addresses?.every(({ internal }) => internal),
  )
}

/**
 * Other people's programs may call home, so this runs the whole script again in a network namespace
 * that has only loopback, and exits with it. It returns when inside one, or if none can be made.
 */
export function enterLoopbackNamespace(): void {
  if (hasOnlyLoopback()) return
  const enter = [process.getuid?.() === 0 ? '-n' : '-rn', 'sh', '-c']
  if (spawnSync('unshare', [...enter, 'ip link set lo up']).status !== 0) return
  const script = [process.execPath, ...process.execArgv, ...process.argv.slice(1)]
  const again = [...enter, 'ip link set lo up && exec "$@"', 'sh', ...script]
  process.exit(spawnSync('unshare', again, { stdio: 'inherit' }).status ?? 1)
}
