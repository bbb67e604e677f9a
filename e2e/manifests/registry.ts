// Runs the command line against a real OCI registry, into which helm and flux push.
// Usage: tsx e2e/manifests/registry.ts. It needs Debian's docker-registry.
import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { enterLoopbackNamespace } from '../isolation.js'
import { machine } from './machine.js'

enterLoopbackNamespace()

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url))
const HOST = '127.0.0.1:5871'
const home = mkdtempSync(join(machine.tempFolder, 'registry-'))
const env = { PATH: machine.path, HOME: home, NO_COLOR: '1' }

function write(files: Record<string, string | object>): void {
  for (const [path, file] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    writeFileSync(join(home, path), typeof file === 'string' ? file : JSON.stringify(file))
  }
}

const run = (program: string, args: string, cwd = home): string =>
  execFileSync(program, args.split(' '), { cwd, env, encoding: 'utf8', stdio: 'pipe' })

const pod = (image: string) => ({
  ...{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web', namespace: 'shop' } },
  spec: { containers: [{ name: 'web', image }] },
})

function flux(apiVersion: string, kind: string, spec: object): string {
  const metadata = { name: 'web', namespace: 'shop' }
  return `---\n${JSON.stringify({ apiVersion, kind, metadata, spec: { interval: '1h', ...spec } })}\n`
}

const source = (kind: string, spec: object) =>
  flux('source.toolkit.fluxcd.io/v1', kind, { insecure: true, ...spec })
const release = (spec: object) => flux('helm.toolkit.fluxcd.io/v2', 'HelmRelease', spec)

/** Each takes a version, and gives the manifests that deploy it. */
const WAYS: Record<string, (version: string) => string> = {
  'a HelmRepository': (version) =>
    source('HelmRepository', { type: 'oci', url: `oci://${HOST}/charts` }) +
    release({
      chart: {
        spec: {
          chart: 'web',
          version: `~${version}`,
          sourceRef: { kind: 'HelmRepository', name: 'web' },
        },
      },
    }),
  chartRef: (tag) =>
    source('OCIRepository', { url: `oci://${HOST}/charts/web`, ref: { tag } }) +
    release({ chartRef: { kind: 'OCIRepository', name: 'web' } }),
  'a Kustomization': (semver) =>
    source('OCIRepository', { url: `oci://${HOST}/manifests`, ref: { semver } }) +
    flux('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
      prune: true,
      sourceRef: { kind: 'OCIRepository', name: 'web' },
    }),
}

function check(args: string): { status: number | null; output: string } {
  const all = [CLI, 'check', '--name', 'shop', ...args.split(' ')]
  const options = { cwd: join(home, 'repository'), env, encoding: 'utf8' } as const
  const { status, stdout, stderr } = spawnSync(process.execPath, all, options)
  return { status, output: (stdout + stderr).replace(/\s+/g, ' ') }
}

function checkChange(before: string, after: string, hosts = HOST): ReturnType<typeof check> {
  for (const manifests of [before, after]) {
    write({ 'repository/deploy/all.yaml': manifests })
    run('git', 'add --all', join(home, 'repository'))
    run(
      'git',
      '-c user.name=a -c user.email=a@example.com commit --allow-empty -m a',
      join(home, 'repository'),
    )
  }
  return check(`--path deploy --prune --base HEAD~1 --manifest-hosts ${hosts}`)
}

function expectOf(
  title: string,
  { status, output }: ReturnType<typeof check>,
  exit: number,
  pattern: RegExp,
): void {
  assert.match(output, pattern, `${title}: ${output}`)
  assert.equal(status, exit, `${title}: ${output}`)
  console.log(`ok  ${title}`)
}

async function publish(): Promise<void> {
  for (let tries = 0; !(await fetch(`http://${HOST}/v2/`).catch(() => false)); tries++) {
    assert.ok(tries < 100, 'The registry did not start.')
    await sleep(200)
  }
  run('helm', `registry login ${HOST} --plain-http --username me --password a-registry-key`)
  for (const version of ['1.0.0', '2.0.0']) {
    write({
      'web/Chart.yaml': { apiVersion: 'v2', name: 'web', version },
      'web/templates/pod.yaml': pod(`web:${version}`),
    })
    run('helm', 'package web')
    run('helm', `push web-${version}.tgz oci://${HOST}/charts --plain-http`)
    const origin = '--source shop --revision main@sha1:0 --creds me:a-registry-key'
    run('flux', `push artifact oci://${HOST}/manifests:${version} --path web/templates ${origin}`)
  }
}

// Helm can make the bcrypt hash that the registry wants.
write({
  'hash/Chart.yaml': { apiVersion: 'v2', name: 'hash', version: '1.0.0' },
  'hash/templates/a.yaml': 'user: {{ htpasswd "me" "a-registry-key" }}',
})
write({
  users: /user: (.*)/.exec(run('helm', 'template hash'))?.[1] ?? '',
  'registry.yml': {
    version: '0.1',
    storage: { filesystem: { rootdirectory: join(home, 'storage') } },
    http: { addr: HOST },
    auth: { htpasswd: { realm: 'registry', path: join(home, 'users') } },
  },
})
const registry = spawn('docker-registry', ['serve', 'registry.yml'], {
  cwd: home,
  env,
  stdio: 'ignore',
})
try {
  await publish()
  run('git', 'init --initial-branch main repository')
  for (const [way, at] of Object.entries(WAYS)) {
    expectOf(
      `an upgrade through ${way}`,
      checkChange(at('1.0.0'), at('2.0.0')),
      0,
      /web:1\.0\.0 \S+ (web:)?2\.0\.0/,
    )
    expectOf(
      `a missing version through ${way}`,
      checkChange(at('1.0.0'), at('3.0.0')),
      1,
      /has no .*3\.0\.0/,
    )
  }
  const own = `--url oci://${HOST}/manifests --path . --manifest-hosts ${HOST} --manifests-file`
  expectOf('an OCI source', check(`${own} one.yaml --tag 2.0.0`), 0, /The manifests build/)
  assert.match(run('cat', 'repository/one.yaml'), /image: web:2\.0\.0/)
  expectOf(
    'an OCI source without the tag',
    check(`${own} two.yaml --tag 3.0.0`),
    1,
    /has no tag 3\.0\.0/,
  )
  // Two versions, each of a chart and of an artifact.
  assert.equal(readdirSync(join(home, '.cache/azure-gitops')).length, 4)

  const [before = '', after = ''] = ['1.0.0', '2.0.0'].map((version) => WAYS.chartRef?.(version))
  expectOf(
    'a host that is not listed',
    checkChange(before, after, 'other.example'),
    0,
    /not a public address/,
  )
  run('helm', `registry logout ${HOST}`)
  expectOf('no login', checkChange(before, after), 0, /is private.*helm registry login/)
} finally {
  registry.kill()
  rmSync(home, { recursive: true })
}
