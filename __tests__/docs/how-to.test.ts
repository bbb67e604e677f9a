import { describe, expect, it } from 'vitest'
import type { Cluster } from '../../sandbox/arm/arm.js'
import { findProgram } from '../../sandbox/programs.js'
import { brokenBuild, database, healthyApp, unhealthyApp } from '../../sandbox/sources/manifests.js'
import type { Files } from '../../sandbox/sources/server.js'
import { SUBSCRIPTION_ID, type WorldOptions } from '../support/world.js'
import { createWorldWithTools } from '../support/world-with-tools.js'
import { fencesIn, spans } from './pages.js'
import { isStartedBy, type RunOptions, startWorkflow } from './run-workflow.js'

// Each test follows one page, and runs the YAML that stands on it.

const MINUTE = 60_000
const PROD = './deploy/prod'

const yamlOf = (page: string) =>
  fencesIn('yaml').flatMap(({ file, text }) => (file === page ? [text] : []))
const spanOf = (page: string, start: string) =>
  spans.find(({ file, text }) => file === page && text.startsWith(start))!.text
/** The workflow, with one more input for its last step. */
const withInput = (workflow: string, line: string) => `${workflow}          ${line}\n`

/** A world that is set up as the manual says. Entra admits only jobs with these subjects. */
async function setUp(options: WorldOptions, subjects = ['shop:ref:refs/heads/main']) {
  const world = await createWorldWithTools(options)
  const { entra, cluster } = world
  entra.federatedCredentials = subjects.map((subject) => ({
    ...entra.federatedCredentials[0]!,
    subject: `repo:contoso/${subject}`,
  }))
  const vars: Record<string, string> = {
    AZURE_CLIENT_ID: entra.clientId,
    READER_CLIENT_ID: entra.clientId,
    AZURE_TENANT_ID: entra.tenantId,
    AZURE_SUBSCRIPTION_ID: SUBSCRIPTION_ID,
    CLUSTER_ID: cluster.id,
  }
  const start = (workflow: string, given?: RunOptions) =>
    startWorkflow(world, workflow, { vars, ...given })
  const runWorkflow = async (workflow: string, given?: RunOptions) => {
    world.advance(15 * MINUTE)
    return (await start(workflow, given).run())!
  }
  async function propose(workflow: string, files: Record<string, string | null>, fork = false) {
    const pullRequest = world.project.open({ files, fork })
    const run = await runWorkflow(workflow, { event: { payload: pullRequest.event('opened') } })
    return { ...run, comments: pullRequest.comments.map(({ body }) => body) }
  }
  const running = (name = 'shop', on: Cluster = cluster) => on.agent.truth(name, world.now())
  return { ...world, vars, start, runWorkflow, propose, running }
}

describe.skipIf(!findProgram('kustomize'))('the pages, followed word for word', () => {
  const [readme = ''] = yamlOf('README.md')

  it('README: installs Flux, and pins a private repository', async () => {
    const world = await setUp({ flux: false, files: healthyApp(PROD) })
    world.repository.requireCredentials({ password: 'read-token' })
    const run = await world.runWorkflow(readme, { secrets: { FLUX_READ_TOKEN: 'read-token' } })
    expect(run).toMatchObject({ status: 'ready', outputs: { manifests: 'passed' } })

    world.push(healthyApp(PROD, { image: 'shop:2' }))
    world.advance(120 * MINUTE)
    expect(world.running().revision).toBe(world.firstCommit)
  })

  it('check pull requests: without Azure, against the cluster, and on purpose', async () => {
    const page = 'docs/check-pull-requests.md'
    const [check = '', plan = ''] = yamlOf(page)
    const files = { ...healthyApp(PROD), ...database(PROD, 'shop') }
    const world = await setUp({ files }, ['shop:ref:refs/heads/main', 'shop:pull_request'])
    expect((await world.runWorkflow(withInput(readme, 'prune: true'))).status).toBe('ready')
    world.arm.makeReadOnly()
    const dropDatabase = { 'deploy/prod/database.yaml': null }
    const namesTheClaim = [expect.stringContaining('PersistentVolumeClaim shop/database')]

    expect(await world.propose(check, dropDatabase)).toMatchObject({
      status: 'failed',
      comments: namesTheClaim,
    })
    expect((await world.propose(check, brokenBuild(PROD), true)).status).toBe('failed')
    expect((await world.propose(plan, brokenBuild(PROD), true)).status).toBeUndefined()

    const refused = await world.propose(plan, dropDatabase)
    expect(refused).toMatchObject({ status: 'failed', comments: namesTheClaim })
    const allowed = withInput(plan, spanOf('docs/data.md', 'allow-destroy:'))
    expect((await world.propose(allowed, dropDatabase)).status).toBe('planned')
  })

  it('environments: production gets what staging ran, and only that', async () => {
    const [config = '', release = ''] = yamlOf('docs/environments.md')
    const app = { image: spanOf('docs/environments.md', 'image: ').slice('image: '.length) }
    const production = './deploy/production'
    const files = { ...healthyApp('./deploy/staging', app), ...healthyApp(production, app) }
    const world = await setUp({ files, cluster: { tags: { ring: 'production' } } }, [
      'shop:environment:staging',
      'shop:environment:production',
    ])
    world.arm.addCluster({
      subscriptionId: SUBSCRIPTION_ID,
      resourceGroup: 'shop',
      name: 'shop-test',
      type: 'managedClusters',
    })
    const ours = config
      .replace(/0{8}[0-]+/, SUBSCRIPTION_ID)
      .replace(/(?<=client-id: ).+/g, world.entra.clientId)
      .replace(/(?<=tenant-id: ).+/g, world.entra.tenantId)
    const tested = world.push({ 'azure-gitops.yml': ours })

    const first = world.start(release)
    expect((await first.run(['staging', 'plan']))?.summary).toContain('Promoting shop from staging')
    world.push({ 'app.js': '2' })
    expect((await first.run(['approval', 'production']))?.status).toBe('ready')
    expect(world.running().objects).toMatchObject([{ image: `contoso.azurecr.io/shop:${tested}` }])
    expect(world.cluster.flux('shop')?.kustomizations.app?.postBuild?.substitute).toMatchObject({
      DOMAIN: 'example.com',
    })

    world.push(unhealthyApp(production))
    expect((await world.runWorkflow(release)).status).toBe('rolled-back')
    expect(world.running()).toMatchObject({ revision: tested, isHealthy: true })
  })

  it('monorepo: each service moves by itself', async () => {
    const [config = '', cart = '', check = ''] = yamlOf('docs/monorepo.md')
    const search = cart.replaceAll('cart', 'search')
    const service = (name: string, image?: string) =>
      healthyApp(`services/${name}/deploy`, { name, image })
    const files = { 'gitops.yml': config, ...service('cart'), ...service('search') }
    const world = await setUp({ files })
    async function deploy(changes: Files) {
      const started = [cart, search].filter((it) => isStartedBy(it, Object.keys(changes)))
      for (const workflow of started) {
        expect((await world.runWorkflow(workflow)).status).toBe('ready')
      }
    }
    await deploy(files)

    const change = service('cart', 'cart:2')
    expect((await world.propose(check, change)).comments).toEqual([
      expect.stringContaining('cart:2'),
    ])
    const merged = world.push(change)
    await deploy(change)
    expect(world.running('cart').revision).toBe(merged)
    expect(world.running('search').revision).toBe(world.firstCommit)

    await world.runWorkflow(withInput(cart, spanOf('docs/monorepo.md', 'command: delete')))
    expect(world.running('cart').objects).toEqual([])
    expect(world.running('search').isHealthy).toBe(true)
  })

  it('a manifests repository: each workflow keeps what the other set', async () => {
    const page = 'docs/manifests-repository.md'
    const [ofManifests = '', ofApp = ''] = yamlOf(page)
    const world = await setUp({}, ['shop:ref:refs/heads/main', 'manifests:ref:refs/heads/main'])
    const manifests = world.sources.git('https://github.com/contoso/manifests')
    const image = spanOf(page, 'image: ').slice('image: '.length)
    manifests.commit({ files: healthyApp('shop/prod', { image }) })
    manifests.requireCredentials({ password: 'read-token' })
    const secrets = { FLUX_READ_TOKEN: 'read-token' }
    const deployManifests = () =>
      world.runWorkflow(ofManifests, { secrets, repository: 'contoso/manifests' })
    const images = () => world.running().objects.flatMap((object) => object.image ?? [])

    expect((await deployManifests()).status).toBe('ready')
    expect(images()).toEqual(['contoso.azurecr.io/shop:1.0.0'])
    const run = await world.runWorkflow(ofApp, { secrets })
    expect(run.status).toBe('ready')
    expect(run.warnings).toEqual([])

    const commit = manifests.commit({ files: { 'README.md': 'Manifests' } })
    expect((await deployManifests()).status).toBe('ready')
    expect(world.running().revision).toBe(commit)
    expect(images()).toEqual([`contoso.azurecr.io/shop:${world.firstCommit}`])
  })

  it('OCI artifacts: the cluster runs the digest that was pushed', async () => {
    const [workflow = ''] = yamlOf('docs/oci-artifacts.md')
    const world = await setUp({ flux: false, files: healthyApp(PROD) })
    world.vars.FLUX_CLIENT_ID = world.entra.clientId
    const registry = world.sources.oci('oci://contoso.azurecr.io/manifests/shop')
    const digests: string[] = []
    function push(workspace: Files) {
      const entries = Object.entries(workspace).map(([path, text]) => [
        path.replace(/^deploy\//, ''),
        text,
      ])
      digests.push(registry.push({ files: Object.fromEntries(entries) }))
      return { digest: digests.at(-1)! }
    }

    const run = await world.runWorkflow(workflow, { standIns: { push } })
    expect(run).toMatchObject({ status: 'ready', outputs: { manifests: 'not-checked' } })
    expect(world.running().revision).toBe(digests[0])

    world.push(unhealthyApp(PROD))
    const undone = withInput(workflow, spanOf('docs/oci-artifacts.md', 'rollback: true'))
    expect((await world.runWorkflow(undone, { standIns: { push } })).status).toBe('rolled-back')
    expect(world.running()).toMatchObject({ revision: digests[0], isHealthy: true })
  })
})
