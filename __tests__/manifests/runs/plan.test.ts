import { describe, expect, it } from 'vitest'
import { brokenBuild, healthyApp } from '../../../sandbox/sources/manifests.js'
import { APP_PATH } from '../../support/world.js'
import { app, createShop, DROP_DATABASE, lacksKustomize, SHOP } from './shop.js'

describe.skipIf(lacksKustomize)('a plan on a pull request', () => {
  it('is on by default, and tells four pull requests apart', async () => {
    const world = await createShop({ ref: { branch: 'main' } })

    const readme = await world.propose({ 'README.md': 'Shop' })
    expect([readme.status, readme.outputs.manifests]).toEqual(['planned', 'passed'])
    expect(readme.comment).toContain('**No changes**')

    const broken = await world.propose(brokenBuild(APP_PATH))
    expect([broken.exitCode, broken.outputs.manifests]).toEqual([1, 'failed'])
    const [finding] = broken.annotations
    expect(finding).toMatchObject({ level: 'error', file: { path: 'deploy/deployment.yaml' } })
    expect(finding?.file?.line).toBeGreaterThan(0)

    const dropped = await world.propose(DROP_DATABASE)
    expect([dropped.status, dropped.outputs.changed]).toEqual(['failed', 'false'])
    expect(dropped.comment).toMatch(
      /Deleted from the cluster[^]*PersistentVolumeClaim default\/database/,
    )
    expect(dropped.comment).not.toContain('No changes')
    expect(dropped.result.manifests[0].check.diff.counts.deleted).toBe(2)
    const rendered = dropped.files[dropped.outputs['manifests-file']!]
    expect(rendered).toContain('kind: Deployment')
    expect(rendered).not.toContain('StatefulSet')

    const gone = await world.propose({ deploy: null, 'README.md': 'Shop' })
    expect(gone.status).toBe('failed')
    expect(gone.comment).toContain('Flux would fail')
    expect(Object.keys(gone.files).filter((path) => path.includes('git-'))).toEqual([])
  })

  it('compares the merge, and says what the base brings and that the pin moves', async () => {
    const world = await createShop()
    const pullRequest = world.project.open({ files: DROP_DATABASE })
    world.push(app('2.0.0'))
    const { summary } = await world.run(
      { ...SHOP, command: 'plan' },
      { event: { payload: pullRequest.event('opened') } },
    )
    expect(summary).toContain('which brings 1 change. This pull request brings 2.')
    expect(summary).toMatch(/`1\.0\.0` \| `2\.0\.0`/)
    expect(summary).toContain(`/compare/${world.firstCommit}...${pullRequest.head}`)
  })

  it('is red under strict until the loss of data is allowed', async () => {
    const world = await createShop()
    const refused = await world.propose(DROP_DATABASE, { 'check-manifests': 'strict' })
    expect(refused.status).toBe('failed')
    const allowed = /`allow-destroy: (.*?)`/.exec(refused.error)?.[1]
    expect(allowed).toContain('PersistentVolumeClaim/default/database')
    const inputs = { 'check-manifests': 'strict', 'allow-destroy': allowed }
    expect((await world.propose(DROP_DATABASE, inputs)).status).toBe('planned')
  })

  it('sees what a fix would prune while the cluster is stuck on a broken commit', async () => {
    const world = await createShop({ ref: { branch: 'main' } })
    world.push(brokenBuild(APP_PATH))
    world.advance(5 * 60_000)
    const fix = await world.propose({ ...app('1.0.0'), ...DROP_DATABASE })
    expect(fix.comment).toContain('Data is at risk in 2 objects')
    expect(fix.comment).toContain(`The diff starts from ${world.firstCommit.slice(0, 7)}`)
  })

  it("shows neither a secret variable's new value nor its old one", async () => {
    const world = await createShop({
      files: healthyApp(APP_PATH, { image: 'app:${TOKEN}' }),
      kustomization: { postBuild: { substitute: { TOKEN: 'old-hunter2' } } },
    })
    const run = await world.propose(healthyApp(APP_PATH, { image: 'web:${TOKEN}' }), {
      'substitute-secrets': 'TOKEN=new-hunter2',
    })
    expect(run.comment).toContain('web:${TOKEN}')
    expect(JSON.stringify([run.log, run.summary, run.comment, run.files])).not.toContain('hunter2')
  })
})

it.skipIf(lacksKustomize)(
  'a check for drift only warns of a commit that is not deployed',
  async () => {
    const world = await createShop()
    world.push(brokenBuild(APP_PATH))
    const inputs = { ...SHOP, command: 'plan', 'fail-on-drift': true }
    const { outputs } = await world.run(inputs, { event: { name: 'schedule' } })
    expect([outputs.status, outputs.manifests]).toEqual(['planned', 'failed'])
    const drifted = await world.run({ ...inputs, prune: false }, { event: { name: 'schedule' } })
    expect(drifted.status).toBe('drifted')
  },
)

describe('a plan builds nothing', () => {
  it('when the cluster runs what it should', async () => {
    const world = await createShop({ ref: { branch: 'main' } })
    const { outputs, summary } = await world.run({ ...SHOP, command: 'plan' })
    expect([outputs.manifests, outputs['manifests-file']]).toEqual(['', ''])
    expect(summary).toContain('**No changes**')
    expect(world.gitHost.requests).toEqual([])
  })

  it.each(['pull_request', 'pull_request_target'])('from a fork, on %s', async (name) => {
    const world = await createShop()
    const pullRequest = world.project.open({ fork: true, files: app('6.6.6') })
    const { outputs, summary } = await world.run(
      { ...SHOP, command: 'plan', 'client-secret': world.entra.clientSecret },
      { event: { name, payload: pullRequest.event('opened') } },
    )
    expect([outputs.status, outputs.manifests]).toEqual(['planned', 'not-checked'])
    expect(summary).not.toMatch(/6\.6\.6|No changes/)
  })
})
