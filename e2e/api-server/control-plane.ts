import { type ChildProcess, execFileSync, spawn } from 'node:child_process'
import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { constants, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { requireProgram } from '../../sandbox/programs.js'

export type Flags = Record<string, unknown>

const START_TIMEOUT = 180_000

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(servers.map((server) => once(server, 'listening')))
  const ports = servers.map((server) => (server.address() as AddressInfo).port)
  await Promise.all(servers.map((server) => once(server.close(), 'close')))
  return ports
}

/** A real etcd and kube-apiserver on loopback, and the programs that run beside them. */
export class ControlPlane {
  readonly folder = mkdtempSync(join(tmpdir(), 'api-server-'))
  readonly kubeconfig = join(this.folder, 'kubeconfig')
  readonly certificateFile = join(this.folder, 'apiserver.crt')
  /** The administrator's. */
  readonly token = randomUUID()
  server = ''
  readonly #children: ChildProcess[] = []

  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text)
    return join(this.folder, name)
  }

  /** Starts a program that ends with the control plane. It sees no variable of this process. */
  launch(program: string, flags: Flags, env: Record<string, string> = {}): ChildProcess {
    const log = openSync(this.#logOf(program), 'a')
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`)
    const child = spawn(program, args, {
      cwd: this.folder,
      // Fewer garbage collections trade memory for processor time.
      env: { HOME: this.folder, TMPDIR: this.folder, GOGC: '300', ...env },
      stdio: ['ignore', log, log],
      // Linux shares processor time by session, so many steps at once do not starve the cluster.
      detached: true,
    })
    this.#children.push(child)
    return child
  }

  /** Runs kubectl as the cluster's administrator. */
  readonly kubectl = (args: string[], input?: string): string =>
    execFileSync(requireProgram('kubectl'), ['--kubeconfig', this.kubeconfig, ...args], {
      env: { HOME: this.folder },
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: 'pipe',
      input,
    })

  /** Tries `probe` until it no longer throws. */
  async awaitStart(program: string, probe: () => unknown): Promise<void> {
    const deadline = Date.now() + START_TIMEOUT
    for (;;) {
      try {
        return void (await probe())
      } catch (cause) {
        const ended = this.#children.find(({ exitCode }) => exitCode !== null)?.spawnfile
        if (ended || Date.now() > deadline) {
          const log = readFileSync(this.#logOf(ended ?? program), 'utf8').slice(-2000)
          throw new Error(`${basename(ended ?? program)} did not start:\n${log}`, { cause })
        }
        await sleep(1000)
      }
    }
  }

  async start(): Promise<void> {
    const [etcdPort, peerPort, port] = await freePorts(3)
    const etcd = `http://127.0.0.1:${etcdPort}`
    const server = (this.server = `https://127.0.0.1:${port}`)
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
    const key = this.write('key.pem', String(privateKey.export({ type: 'pkcs1', format: 'pem' })))
    this.launch(requireProgram('etcd'), {
      'listen-client-urls': etcd,
      'advertise-client-urls': etcd,
      'listen-peer-urls': `http://127.0.0.1:${peerPort}`,
      'unsafe-no-fsync': true,
    })
    this.launch(requireProgram('kube-apiserver'), {
      'etcd-servers': etcd,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'cert-dir': this.folder,
      'endpoint-reconciler-type': 'none',
      'authorization-mode': 'RBAC',
      // As on AKS.
      'allow-privileged': true,
      'token-auth-file': this.write('tokens.csv', `${this.token},admin,admin,system:masters\n`),
      'service-account-issuer': server,
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
      'service-cluster-ip-range': '10.0.0.0/16',
      'enable-priority-and-fairness': false,
    })
    const cluster = { server, 'certificate-authority': this.certificateFile }
    this.write(
      'kubeconfig',
      JSON.stringify({
        clusters: [{ name: 'local', cluster }],
        users: [{ name: 'admin', user: { token: this.token } }],
        contexts: [{ name: 'local', context: { cluster: 'local', user: 'admin' } }],
        'current-context': 'local',
      }),
    )
    await this.awaitStart('kube-apiserver', () => this.kubectl(['get', '--raw', '/readyz']))
  }

  readonly stop = (): void => {
    for (const child of this.#children) child.kill('SIGKILL')
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 })
  }

  #logOf(program: string): string {
    return join(this.folder, `${basename(program)}.log`)
  }
}

/** The programs run for as long as `use` takes, and also end if this process is told to. */
export async function withControlPlane<Result>(
  use: (plane: ControlPlane) => Promise<Result>,
): Promise<Result> {
  const plane = new ControlPlane()
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal])
  process.on('exit', plane.stop).on('SIGINT', exit).on('SIGTERM', exit).on('SIGHUP', exit)
  try {
    await plane.start()
    return await use(plane)
  } finally {
    process.off('exit', plane.stop).off('SIGINT', exit).off('SIGTERM', exit).off('SIGHUP', exit)
    plane.stop()
  }
}
