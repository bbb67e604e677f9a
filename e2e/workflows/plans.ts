import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { brokenBuild, database } from '../../sandbox/sources/manifests.js'
import { setUp } from './shop.js'
import type { Stage } from './stage.js'

const OVERLAY = 'deploy/production/kustomization.yaml'

/** examples/shop/workflows/plan.yml on four pull requests, none of which changes anything in Azure. */
export async function* plans(stage: Stage): AsyncGenerator<string> {
  const { production } = setUp(stage)
  const { git, sandbox, files } = stage
  const overlay = files[OVERLAY] ?? ''
  const withDatabase = overlay.replace('  - ../base\n', '$&  - database.yaml\n')
  const commit = git.commit({
    files: { ...database('deploy/production', 'shop'), [OVERLAY]: withDatabase },
  })
  assert.equal((await stage.run('release.yml', { commit })).isGreen, true)
  assert.equal(production.agent.truth('shop', sandbox.now()).revision, commit)

  async function plan(name: string, changes: Record<string, string | null>, isGreen: boolean) {
    const pullRequest = sandbox.github.pullRequests.of(stage.repository).open({ files: changes })
    const run = await stage.run('plan.yml', { payload: pullRequest.event('opened') })
    assert.deepEqual([run.isGreen, run.writes], [isGreen, 0])
    const comment = pullRequest.comments[0]?.body ?? ''
    mkdirSync('out', { recursive: true })
    writeFileSync(`out/plan-${name}.md`, comment)
    return comment
  }

  yield 'an edit of the README changes no object'
  const readme = await plan('readme', { 'README.md': 'Shop' }, true)
  assert.match(readme, /No changes to any object/)
  assert.match(readme, /to any object, but the pin moves/)

  yield 'a broken manifest is red, with its file and line'
  const broken = await plan('broken', brokenBuild('deploy/base'), false)
  assert.match(broken, /Flux would fail[^]*deploy\/base\/deployment\.yaml:\d/)

  yield 'dropping the database needs allow-destroy'
  const changes = { [OVERLAY]: overlay, 'deploy/production/database.yaml': null }
  const dropped = await plan('database', changes, false)
  assert.match(dropped, /allow-destroy: PersistentVolumeClaim\/shop\/database/)
  assert.match(dropped, /Deleted from the cluster[^]*StatefulSet shop\/database/)

  yield 'deleting the deployed folder is red'
  const gone = await plan('folder', { 'deploy/production': null }, false)
  assert.match(gone, /Flux would fail[^]*The path deploy\/production/)
}
