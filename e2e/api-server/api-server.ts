import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process'
import { generateKeyPairSync, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { requireProgram } from '../../sandbox/programs.js'
import { kustomizationOf, runOnCopy, type Subject } from './cli.js'

export type Scope = 'cluster' | 'namespace'

export interface ApiServer {
  /** Runs kubectl as the cluster's administrator. */
  kubectl(args: string[], input?: string): string
  /** Applies these objects for good, as kustomize-controller would have. */
  apply(...objects: object[]): void
  /** Makes a namespace, and the `flux-applier` that Azure gives a configuration of this scope. */
  addConfiguration(namespace: string, scope: Scope): void
  /** Why Flux could not apply the folder as that namespace's `flux-applier`, if it could not. */
  refusal(subject: Subject & { namespace: string }): string | undefined
}

const START_TIMEOUT = 90_000
const RBAC = 'rbac.authorization.k8s.io'

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(servers.map((server) => once(server, 'listening')))
  const ports = servers.map((server) => (server.address() as AddressInfo).port)
  await Promise.all(servers.map((server) => once(server.close(), 'close')))
  return ports
}

/** Starts both programs, and gives the kubeconfig's path once the server is ready. */
async function start(folder: string, children: ChildProcess[]): Promise<string> {
  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text)
    return join(folder, name)
  }
  const log = write('log', '')
  function launch(program: 'etcd' | 'kube-apiserver', flags: Record<string, unknown>): void {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`)
    const stdio = ['ignore', 'ignore', openSync(log, 'a')] as const
    children.push(spawn(requireProgram(program), args, { cwd: folder, env: {}, stdio: [...stdio] }))
  }
  const [etcdPort, peerPort, port] = await freePorts(3)
  const etcd = `http://127.0.0.1:${etcdPort}`
  const server = `https://127.0.0.1:${port}`
  const token = randomUUID()
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
  const key = write('key.pem', privateKey.export({ type: 'pkcs1', format: 'pem' }).toString())
  launch('etcd', {
    'listen-client-urls': etcd,
    'advertise-client-urls': etcd,
    'listen-peer-urls': `http://127.0.0.1:${peerPort}`,
    'unsafe-no-fsync': true,
  })
  launch('kube-apiserver', {
    'etcd-servers': etcd,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    'cert-dir': folder,
    'endpoint-reconciler-type': 'none',
    'authorization-mode': 'RBAC',
    'token-auth-file': write('tokens.csv', `${token},admin,admin,system:masters\n`),
    'service-account-issuer': server,
    'service-account-key-file': key,
    'service-account-signing-key-file': key,
    'service-cluster-ip-range': '10.0.0.0/24',
  })
  const cluster = { server, 'certificate-authority': join(folder, 'apiserver.crt') }
  const kubeconfig = write(
    'kubeconfig',
    JSON.stringify({
      clusters: [{ name: 'local', cluster }],
      users: [{ name: 'admin', user: { token } }],
      contexts: [{ name: 'local', context: { cluster: 'local', user: 'admin' } }],
      'current-context': 'local',
    }),
  )
  const probe = ['--kubeconfig', kubeconfig, 'get', '--raw', '/readyz']
  const deadline = Date.now() + START_TIMEOUT
  while (spawnSync(requireProgram('kubectl'), probe, { env: { HOME: folder } }).status !== 0) {
    if (Date.now() > deadline || children.some(({ exitCode }) => exitCode !== null)) {
      throw new Error(`The API server did not start:\n${readFileSync(log, 'utf8').slice(-2000)}`)
    }
    await sleep(500)
  }
  return kubeconfig
}

/** That Azure's Role allows everything inside the namespace is an assumption. */
function applierOf(namespace: string, scope: Scope): object[] {
  const prefix = scope === 'cluster' ? 'Cluster' : ''
  const metadata = { name: `${namespace}-flux-applier`, ...(prefix ? {} : { namespace }) }
  const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }]
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
    { apiVersion: `${RBAC}/v1`, kind: `${prefix}Role`, metadata, rules },
    {
      ...{ apiVersion: `${RBAC}/v1`, kind: `${prefix}RoleBinding`, metadata },
      roleRef: { apiGroup: RBAC, kind: `${prefix}Role`, name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', name: 'flux-applier', namespace }],
    },
  ]
}

function connect(kubeconfig: string, home: string): ApiServer {
  const options = { env: { HOME: home }, encoding: 'utf8', maxBuffer: Infinity } as const
  const kubectl: ApiServer['kubectl'] = (args, input) =>
    execFileSync(requireProgram('kubectl'), ['--kubeconfig', kubeconfig, ...args], {
      ...options,
      input,
    })
  const applyText = (text: string) =>
    kubectl(['apply', '--server-side', '--field-manager=kustomize-controller', '-f', '-'], text)
  const apply: ApiServer['apply'] = (...items) => {
    applyText(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }))
  }
  // Only Flux's kinds matter. No node is there to run its controllers.
  const extras = '--components-extra=image-reflector-controller,image-automation-controller'
  applyText(execFileSync(requireProgram('flux'), ['install', '--export', extras], options))
  kubectl(['wait', '--for=condition=Established', 'crd', '--all'])
  return {
    kubectl,
    apply,
    addConfiguration: (namespace, scope) => apply(...applierOf(namespace, scope)),
    refusal(subject) {
      apply(kustomizationOf(subject))
      const user = `system:serviceaccount:${subject.namespace}:flux-applier`
      const flags = ['--kubeconfig', kubeconfig, '--as', user, '--progress-bar=false']
      const { status, error } = runOnCopy('diff', subject, flags)
      // 1 means that something would change.
      return status === 0 || status === 1 ? undefined : error
    },
  }
}

/** Runs a real kube-apiserver and etcd on loopback, with Flux's kinds, for as long as `use` takes. */
export async function withApiServer<Result>(
  use: (server: ApiServer) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'api-server-'))
  const children: ChildProcess[] = []
  try {
    return await use(connect(await start(folder, children), folder))
  } finally {
    const running = children.filter((child) => child.kill('SIGKILL'))
    await Promise.all(running.map((child) => once(child, 'exit')))
    rmSync(folder, { recursive: true, force: true })
  }
}
