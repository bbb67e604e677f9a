// Checks that the main job runs from a plain clone and from the npm tarball, with nothing installed.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { emptyTranscript, prepareStep } from '../sandbox/runner/step.js'
import { createSandbox } from '../sandbox/sandbox.js'
import { healthyApp } from '../sandbox/sources/manifests.js'
import { createFileClock } from './file-clock.js'
import { runBundle } from './run-bundle.js'

const REPOSITORY = 'contoso/shop'

const folder = mkdtempSync(join(tmpdir(), 'package-'))
const clock = createFileClock(folder)
const sandbox = createSandbox({ now: clock.now })
const git = sandbox.sources.git(`https://github.com/${REPOSITORY}`)
const commit = git.commit({ files: healthyApp('deploy') })

/** Node looks for packages in every folder above a file. */
function seesPackages(path: string): boolean {
  if (existsSync(join(path, 'node_modules'))) return true
  return dirname(path) !== path && seesPackages(dirname(path))
}

async function checkMainJob(copy: 'clone' | 'package'): Promise<void> {
  const action = join(folder, copy)
  assert.ok(!seesPackages(action), `${action} can load from a node_modules.`)
  for (const file of ['LICENSE', 'THIRD_PARTY_NOTICES.md']) {
    assert.ok(existsSync(join(action, file)), `The ${copy} has no ${file}.`)
  }
  const cluster = sandbox.arm.addCluster({
    subscriptionId: '5f1b2c3d-0000-4000-8000-00000000c0de',
    resourceGroup: 'shop',
    name: copy,
    type: 'connectedClusters',
  })
  const step = prepareStep(sandbox, { repository: REPOSITORY, inputs: {} })
  const { isGreen, outputs } = await runBundle({
    action,
    env: {
      ...step.env,
      ...clock.variables,
      GITHUB_STEP_SUMMARY: step.write('summary.md', ''),
      NODE_EXTRA_CA_CERTS: join(folder, 'certificate.pem'),
    },
    inputs: { ...sandbox.signInInputs(), 'cluster-id': cluster.id, name: 'shop', path: './deploy' },
    print: (line) => void (/^::(add-mask|debug)::/.test(line) || console.log(`  ${line}`)),
  })
  step.finish(0, emptyTranscript())
  assert.deepEqual([isGreen, outputs.status, outputs['applied-revision']], [true, 'ready', commit])
  const { revision, isHealthy } = cluster.agent.truth('shop', clock.now())
  assert.deepEqual([cluster.extensionNames(), revision, isHealthy], [['flux'], commit, true])
  console.log(`The main job runs from the ${copy}.`)
}

try {
  writeFileSync(join(folder, 'certificate.pem'), (await sandbox.listen()).certificate)
  execFileSync('git', ['clone', '--quiet', '.', join(folder, 'clone')])
  await checkMainJob('clone')

  const tarball = execFileSync('npm', ['pack', '--silent', '--pack-destination', folder], {
    cwd: join(folder, 'clone'),
    encoding: 'utf8',
  })
  execFileSync('tar', ['-xzf', tarball.trim()], { cwd: folder })
  await checkMainJob('package')
} finally {
  await sandbox.dispose()
  rmSync(folder, { recursive: true })
}
