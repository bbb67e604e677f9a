import { describe, expect, it } from 'vitest'
import { parse, stringify } from 'yaml'
import type { Cluster } from '../../sandbox/arm/arm.js'
import { findProgram } from '../../sandbox/programs.js'
import {
  brokenBuild,
  database,
  gitChartRelease,
  healthyApp,
  helmChart,
  unhealthyApp,
} from '../../sandbox/sources/manifests.js'
import type { Files } from '../../sandbox/sources/server.js'
import { chartArchive, sha256 } from '../manifests/render/hosts.js'
import { blocksOf, paste } from '../manual/following.js'
import { SUBSCRIPTION_ID, type WorldOptions } from '../support/world.js'
import { createWorldWithTools } from '../support/world-with-tools.js'
import { fencesIn, spans, textOf } from './pages.js'
import { isStartedBy, type RunOptions, startWorkflow } from './run-workflow.js'

// Each test follows one page, and runs the YAML that stands on it.

const MINUTE = 60_000
const PROD = './deploy/prod'
const SERVICES = 'docs/services.md'

const yamlOf = (page: string) =>
  fencesIn('yaml').flatMap(({ file, text }) => (file === page ? [text] : []))
const spanOf = (page: string, start: string) =>
  spans.find(({ file, text }) => file === page && text.startsWith(start))!.text
/** The workflow, with one more input for its last step. */
const withInput = (workflow: string, line: string) => `${workflow}          ${line}\n`
/** The workflow of one job, with these steps in place of its own. */
function withSteps(workflow: string, steps: string) {
  const { jobs, ...rest } = parse(workflow)
  return stringify({ ...rest, jobs: { deploy: { ...jobs.deploy, steps: parse(steps) } } })
}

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

  it.skipIf(!findProgram('helm'))('set-up: the first run is green with a Helm chart', async () => {
    const { files } = paste(blocksOf(textOf('docs/setup.md'), 'sh'))
    const { '.github/workflows/gitops.yml': workflow, 'deploy/prod/podinfo.yaml': release } = files
    const world = await setUp({ flux: false, files: { 'README.md': 'Shop' } })
    const version = /version: (.+)/.exec(release!)![1]!
    const chart = chartArchive('podinfo', version, healthyApp('templates', { namespace: null }))
    const entry = { name: 'podinfo', version, digest: sha256(chart), urls: ['chart.tgz'] }
    const index = stringify({ apiVersion: 'v1', entries: { podinfo: [entry] } })
    world.faults.inject(() => new Response(index), { path: '/podinfo/index.yaml' })
    world.faults.inject(() => new Response(chart), { path: '/podinfo/chart.tgz' })
    const deploy = (manifests: string) => {
      world.push({ 'deploy/prod/podinfo.yaml': manifests })
      return world.runWorkflow(workflow!)
    }

    const first = await deploy(release!)
    expect(first).toMatchObject({ status: 'ready', warnings: [], outputs: { manifests: 'passed' } })
    expect(world.running().objects).toContainEqual(
      expect.objectContaining({ kind: 'HelmRelease', health: 'healthy' }),
    )
    const elsewhere = await deploy(release!.replaceAll('namespace: shop', 'namespace: default'))
    expect(elsewhere).toMatchObject({ status: 'failed', writes: [] })
    expect(elsewhere.error).toContain('multi-tenancy')
    const turnOff = ['name', 'type', 'settings'].map((it) =>
      spanOf('docs/setup.md', `extension-${it}`),
    )
    expect((await world.runWorkflow(turnOff.reduce(withInput, workflow!))).status).toBe('ready')
  })

  it('review: plans a branch, checks a fork, and stops a loss until it is allowed', async () => {
    const page = 'docs/pull-requests.md'
    const [review = ''] = yamlOf(page)
    const files = { ...healthyApp(PROD), ...database(PROD, 'shop') }
    const world = await setUp({ files }, ['shop:ref:refs/heads/main', 'shop:pull_request'])
    expect((await world.runWorkflow(withInput(readme, 'prune: true'))).status).toBe('ready')
    world.arm.makeReadOnly()
    const dropDatabase = { 'deploy/prod/database.yaml': null }

    const ofFork = await world.propose(review, healthyApp(PROD, { image: 'shop:2' }), true)
    expect(ofFork).toMatchObject({ status: 'checked', summary: expect.stringContaining('shop:2') })
    expect((await world.propose(review, brokenBuild(PROD), true)).status).toBe('failed')

    const line = fencesIn('text').find(({ file }) => file === page)!.text
    const refused = await world.propose(review, dropDatabase)
    expect(refused).toMatchObject({
      status: 'failed',
      comments: [expect.stringContaining(line.trim())],
    })
    const allowed = withInput(review, line.trim().replace('Allow-Destroy', 'allow-destroy'))
    expect((await world.propose(allowed, dropDatabase)).status).toBe('planned')
  })

  it('environments: production gets what staging ran, and only that', async () => {
    const [config = '', release = ''] = yamlOf('docs/environments.md')
    const app = { image: 'contoso.azurecr.io/shop:${IMAGE_TAG}' }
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
    const [config = '', cart = ''] = yamlOf(SERVICES)
    const check = cart.replace('only: cart', 'command: check')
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
    expect((await world.propose(check, change)).summary).toContain('cart:2')
    const merged = world.push(change)
    await deploy(change)
    expect(world.running('cart').revision).toBe(merged)
    expect(world.running('search').revision).toBe(world.firstCommit)
  })

  it('services: data outlives a move and a new name, and goes only when it is named', async () => {
    const [, template = ''] = yamlOf(SERVICES)
    const cart = (path: string) => ({ ...healthyApp(path, { name: 'cart' }), ...database(path) })
    const gone = (files: Files) => Object.fromEntries(Object.keys(files).map((it) => [it, null]))
    const world = await setUp({ files: cart('old') })
    async function deploy(name: string, entry: object, files = {}, ...lines: string[]) {
      world.push({ ...files, 'gitops.yml': stringify({ fluxConfigurations: { [name]: entry } }) })
      const workflow = template.replace('only: cart', `only: ${name}`)
      return world.runWorkflow(lines.reduce(withInput, workflow))
    }
    const kindsIn = (name: string) => world.running(name).objects.map(({ kind }) => kind)
    const entry = { path: './new', prune: true }
    expect((await deploy('cart', { ...entry, path: './old' })).status).toBe('ready')
    const kinds = kindsIn('cart')
    expect(kinds).toContain('PersistentVolumeClaim')

    const moved = await deploy('cart', entry, { ...gone(cart('old')), ...cart('new') })
    expect(moved).toMatchObject({ status: 'ready', warnings: [] })

    const renamed = { ...entry, namespace: 'cart' }
    expect((await deploy('basket', renamed)).error).toContain('prune: false')
    expect((await deploy('cart', { ...entry, prune: false })).status).toBe('ready')
    expect((await deploy('cart', entry, {}, spanOf(SERVICES, 'command: suspend'))).error).toBe('')
    expect(await deploy('basket', renamed)).toMatchObject({
      status: 'ready',
      warnings: [expect.stringContaining('delete cart once this is ready')],
    })
    expect((await deploy('cart', entry, {}, 'command: delete')).status).toBe('deleted')
    expect(world.cluster.fluxNames()).toEqual(['basket'])
    expect(kindsIn('basket')).toEqual(kinds)

    const refused = await deploy('basket', renamed, {}, 'command: delete')
    expect(refused).toMatchObject({ status: 'failed', writes: [] })
    const consent = /`(allow-destroy: .+?)`/.exec(refused.error)![1]!
    expect((await deploy('basket', renamed, {}, 'command: delete', consent)).status).toBe('deleted')
    expect([...kindsIn('cart'), ...kindsIn('basket')]).toEqual([])
  })

  it.skipIf(!findProgram('helm'))(
    'services: a release stays healthy under a new name',
    async () => {
      const release = (source: string) =>
        gitChartRelease(PROD, { name: 'web', namespace: 'shop', chart: './chart', source })
      const world = await setUp({ files: { ...helmChart('chart'), ...release('shop') } })
      const old = (line: string) => readme.replace(/path: [^]+/, `${line}\n`)
      await world.runWorkflow(withInput(readme, 'prune: false'))
      await world.runWorkflow(old('command: suspend'))

      world.push(release('store'))
      const renamed = withInput(readme.replace('name: shop', 'name: store'), 'namespace: shop')
      expect((await world.runWorkflow(renamed)).status).toBe('ready')
      expect((await world.runWorkflow(old('command: delete'))).status).toBe('deleted')
      expect(world.running('store').objects).toContainEqual(
        expect.objectContaining({ kind: 'HelmRelease', health: 'healthy' }),
      )
    },
  )

  it('services: a claim that is annotated first moves to another service', async () => {
    const [config = '', cart = ''] = yamlOf(SERVICES)
    const search = cart.replaceAll('cart', 'search')
    const [from, to] = ['services/cart/deploy', 'services/search/deploy']
    const [claim] = Object.values(database(from))[0]!
      .split('---\n')
      .map((it) => parse(it))
    const files = { ...healthyApp(from, { name: 'cart' }), ...healthyApp(to, { name: 'search' }) }
    const world = await setUp({ files: { ...files, 'gitops.yml': config } })
    async function deploy(changes: Record<string, string | null>) {
      world.push(changes)
      return [(await world.runWorkflow(cart)).status, (await world.runWorkflow(search)).status]
    }
    await deploy({ [`${from}/claim.yaml`]: stringify(claim) })

    claim.metadata.annotations = parse(spanOf(SERVICES, 'kustomize.toolkit'))
    await deploy({ [`${from}/claim.yaml`]: stringify(claim) })
    const move = { [`${from}/claim.yaml`]: null, [`${to}/claim.yaml`]: stringify(claim) }
    expect(await deploy(move)).toEqual(['ready', 'ready'])
    expect(world.running('search').objects).toContainEqual(
      expect.objectContaining({ kind: 'PersistentVolumeClaim' }),
    )
  })

  it('a manifests repository: each workflow keeps what the other set', async () => {
    const ofManifests = withInput(readme, spanOf(SERVICES, 'substitute: '))
    const ofApp = withSteps(readme, yamlOf(SERVICES)[2]!)
    const world = await setUp({}, ['shop:ref:refs/heads/main', 'manifests:ref:refs/heads/main'])
    const manifests = world.sources.git('https://github.com/contoso/manifests')
    const image = spanOf(SERVICES, 'contoso.azurecr.io')
    manifests.commit({ files: healthyApp(PROD, { image }) })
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
    const workflow = withInput(yamlOf(SERVICES)[3]!, 'manifest-hosts: none')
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
    const undone = withInput(workflow, spanOf(SERVICES, 'rollback: true'))
    expect((await world.runWorkflow(undone, { standIns: { push } })).status).toBe('rolled-back')
    expect(world.running()).toMatchObject({ revision: digests[0], isHealthy: true })
  })
})
