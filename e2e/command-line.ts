// Installs the command line as a user would, from a tarball and from a Git URL, and runs each copy:
// `apply` and `status` against the sandbox, and `check` on this repository with nothing standing in.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { startGitHost } from '../sandbox/git-host.js'
import { toolVariables } from '../sandbox/runner/tools.js'
import { createSandbox } from '../sandbox/sandbox.js'
import { healthyApp } from '../sandbox/sources/manifests.js'
import { createFileClock } from './file-clock.js'
import type { Env } from './run-bundle.js'

const SHOP_URL = 'https://git.example.com/contoso/shop'
const SUBSCRIPTION_ID = '5f1b2c3d-0000-4000-8000-00000000c0de'

const folder = mkdtempSync(join(tmpdir(), 'command-line-'))
const clone = join(folder, 'clone')
const clock = createFileClock(folder)
const sandbox = createSandbox({ now: clock.now })
const commit = sandbox.sources.git(SHOP_URL).commit({ files: healthyApp('deploy') })
const gitHost = await startGitHost(sandbox.sources, clock.now)
const user = { HOME: folder, PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' }

/** Gives stdout, and throws unless the program succeeds. */
async function run(
  [program = '', ...args]: string[],
  cwd: string,
  env: Env = user,
): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout
}

/** With no registry and an empty cache, so a build step or a dependency would fail it. */
async function install(name: string, source: string): Promise<string> {
  const prefix = join(folder, `from-${name}`)
  await run(['npm', 'install', '--global', '--offline', '--prefix', prefix, source], folder)
  const files = readdirSync(join(prefix, 'lib/node_modules/azure-gitops-action'))
  assert.ok(!files.includes('node_modules') && !files.includes('src'), `It has ${files}.`)
  return join(prefix, 'bin/azure-gitops')
}

async function checkAgainstSandbox(name: string, program: string): Promise<void> {
  const address = { subscriptionId: SUBSCRIPTION_ID, resourceGroup: 'shop', name }
  const cluster = sandbox.arm.addCluster({ ...address, type: 'managedClusters' })
  const token = { accessToken: sandbox.entra.issueToken(), expires_on: clock.now() / 1000 + 3599 }
  const az = `[ "$2" = show ] && echo ${SUBSCRIPTION_ID} || echo '${JSON.stringify(token)}'`
  writeFileSync(join(folder, 'az'), `#!/bin/sh\n${az}\n`, { mode: 0o755 })
  const env = {
    ...user,
    ...clock.variables,
    ...toolVariables(gitHost),
    PATH: [folder, user.PATH].join(delimiter),
    NODE_EXTRA_CA_CERTS: join(folder, 'certificate.pem'),
  }
  const target = `--resource-group shop --cluster-name ${name} --arm-endpoint ${sandbox.origins.arm}`
  const azureGitops = (words: string): Promise<string> =>
    run([program, ...`${words} ${target}`.split(' ')], join(folder, 'shop'), env)

  const result = JSON.parse(await azureGitops('apply --name shop --path ./deploy --json'))
  const { revision, isHealthy } = cluster.agent.truth('shop', clock.now())
  assert.deepEqual([result.status, revision, isHealthy], ['ready', commit, true])
  const status = await azureGitops('status --fail-on-unhealthy')
  console.log(status)
  assert.match(status, new RegExp(`shop .*${commit.slice(0, 7)}`))
}

async function checkOnThisRepository(program: string): Promise<void> {
  const file = join(clone, 'examples/shop/deploy/base/service.yaml')
  const committed = readFileSync(file, 'utf8')
  const check = [program, 'check', '--name', 'shop', '--path', 'examples/shop/deploy/production']
  writeFileSync(file, committed.replace('port: 80', 'port: 8443'))
  const report = await run(check, clone)
  console.log(report)
  assert.match(report, /changed Service[^]*\n +\+ +(- )?port: 8443/)

  writeFileSync(file, 'kind: [')
  await assert.rejects(run(check, clone), { code: 1, stdout: /service\.yaml/ })
  writeFileSync(file, committed)
}

try {
  writeFileSync(join(folder, 'certificate.pem'), (await sandbox.listen()).certificate)
  await run(['git', 'clone', '--quiet', process.cwd(), clone], folder, process.env)
  const tarball = await run(['npm', 'pack', '--silent', '--pack-destination', folder], clone)
  const programs = {
    tarball: await install('tarball', join(folder, tarball.trim())),
    git: await install('git', `git+${pathToFileURL(clone).href}`),
  }
  await run(['git', 'clone', '--quiet', SHOP_URL], folder, {
    ...user,
    ...toolVariables(gitHost),
  })
  for (const [name, program] of Object.entries(programs)) {
    await checkAgainstSandbox(name, program)
    await checkOnThisRepository(program)
    console.log(`The command line runs when installed from ${name}.`)
  }
} finally {
  await gitHost.close()
  await sandbox.dispose()
  rmSync(folder, { recursive: true })
}
