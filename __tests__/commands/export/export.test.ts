import { dirname } from 'node:path'
import { describe, expect, it } from 'vitest'
import { parse } from 'yaml'
import { adopt, MINUTE, NO_WAIT, pem, STEP, succeed } from '../../kinds/helpers.js'
import { createWorld, REPOSITORY_URL, SUBSCRIPTION_ID, type World } from '../../support/world.js'
import { TRAPS } from './live-states.js'
import { exportFrom, plannedChanges, runFile } from './support.js'

const configurationIn = (text: string) => parse(text).fluxConfigurations.shop
const withRef = (repositoryRef: object) => ({ url: REPOSITORY_URL, repositoryRef })

/** Takes the `# ` off each field that is shown as a comment. */
const uncommented = (text: string) => text.replace(/^( +)# ( *[\w.]+:(?: \S+)?)$/gm, '$1$2')

describe('the exported file', () => {
  it('holds no default, and its content goes nowhere else', async () => {
    const world = createWorld()
    await succeed(world, { ...STEP, substitute: 'TIER=only-in-the-file' })
    const { text, log, summary, outputs } = await exportFrom(world)
    expect(parse(text)).toEqual({
      extensions: {
        flux: {
          extensionType: 'microsoft.flux',
          scope: { cluster: { releaseNamespace: 'flux-system' } },
        },
      },
      fluxConfigurations: {
        shop: {
          gitRepository: { url: REPOSITORY_URL },
          kustomizations: {
            app: { path: './deploy', postBuild: { substitute: { TIER: 'only-in-the-file' } } },
          },
        },
      },
    })
    expect(JSON.stringify([log, summary, outputs])).not.toContain('only-in-the-file')
    expect(log).toContain('Wrote 1 extension and 1 Flux configuration of shop-prod to ')
  })

  it('makes the same on a new cluster, once its comments are lines', async () => {
    const [world, copy] = [1, 2].map(() => createWorld({ cluster: { type: 'connectedClusters' } }))
    const [key, hosts] = [pem('OPENSSH PRIVATE KEY', 'key'), 'github.com ssh-ed25519 AAAA\n']
    const kustomizations = { infra: {}, app: { dependsOn: ['infra'], wait: false, prune: true } }
    const sources = {
      git: {
        gitRepository: {
          ...withRef({ tag: '1.10' }),
          ...{ url: 'ssh://git@example.com/a/b', sshKnownHosts: btoa(hosts) },
        },
        configurationProtectedSettings: { sshPrivateKey: btoa(key) },
      },
      s3: { sourceKind: 'Bucket', bucket: { url: 'http://s3.example', bucketName: 'b' } },
      blob: {
        sourceKind: 'AzureBlob',
        azureBlob: { url: 'https://blob.example', containerName: 'c', sasToken: 'a-signature' },
      },
      oci: { sourceKind: 'OCIRepository', ociRepository: { url: 'oci://ghcr.io/a/b' } },
    }
    for (const [name, source] of Object.entries(sources)) {
      world!.cluster.putFlux(name, { ...source, scope: 'namespace', kustomizations })
    }
    world!.cluster.installExtension('dapr', {
      ...{ extensionType: 'Microsoft.Dapr', version: '1.10', releaseTrain: 'Preview' },
      configurationSettings: { 'global.ha': 'true' },
      configurationProtectedSettings: { 'db.password': 'a-password' },
    })
    world!.advance(10 * MINUTE)

    const { text } = await exportFrom(world!)
    const secrets = {
      GIT_SSH_PRIVATE_KEY: key,
      BLOB_SAS_TOKEN: 'a-signature',
      DAPR_DB_PASSWORD: 'a-password',
    }
    const step = await runFile(copy!, uncommented(text), { secrets, ...NO_WAIT })
    expect(step.error).toBe('')
    const held = ({ cluster }: World) =>
      JSON.stringify([
        ...Object.keys(sources).map((it) => cluster.flux(it)),
        cluster.extension('dapr'),
      ])
    // Flux retries at the sync interval if it is given no other.
    const expected = held(world!).replaceAll('InSeconds":null', 'InSeconds":600')
    expect(JSON.parse(held(copy!))).toEqual(JSON.parse(expected))
  })

  it('carries every awkward value as a line, not as a comment', async () => {
    const world = createWorld()
    const values = Object.fromEntries(TRAPS.map((value, index) => [`V${index}`, value]))
    adopt(world, { kustomizations: { app: { postBuild: { substitute: values } } } })
    world.cluster.installExtension('a', { extensionType: 'a', configurationSettings: values })
    const { text, warnings } = await exportFrom(world)
    expect(warnings).toEqual([])
    const copy = createWorld()
    expect((await runFile(copy, text, NO_WAIT)).error).toBe('')
    expect(copy.cluster.extension('a')?.configurationSettings).toEqual(values)
    expect(copy.cluster.flux('shop')?.kustomizations.app?.postBuild?.substitute).toEqual(values)
  })

  it('turns what a config file refuses into a comment, and hides a password in it', async () => {
    const world = createWorld()
    const url = 'https://bot:hunter2hunter2@example.com/a.git'
    adopt(world, { gitRepository: { ...withRef({ branch: 'main' }), url } })
    const { text, warnings, summary, log } = await exportFrom(world)
    expect(warnings).toEqual([
      expect.stringMatching(/gitRepository.url is only a comment.*holds cred/),
    ])
    expect(text).toContain('# url: "https://***@example.com/a.git"')
    expect(text + summary + log).not.toContain('hunter2')
    expect(await plannedChanges(world, text)).toBe('')
  })

  it('names the namespaces that keep two configurations apart', async () => {
    const world = createWorld()
    adopt(world, { kustomizations: { 'web-app': {} } })
    adopt(world, {}, 'shop-web')
    expect(await plannedChanges(world, (await exportFrom(world)).text)).toBe('')
  })

  it('leaves out previews and system extensions, and says so', async () => {
    const world = createWorld()
    const postBuild = { substitute: { PREVIEW_OWNER: '1/shop/7' } }
    adopt(world, { kustomizations: { app: { postBuild } } }, 'shop-pr-7')
    world.cluster.installExtension('csi', { extensionType: 'a', releaseTrain: 'bundled' })
    const { text, summary } = await exportFrom(world)
    expect(text).not.toMatch(/shop-pr-7|csi/)
    expect(summary).toMatch(/system extensions: csi[^]*previews: shop-pr-7/)
  })

  it.each([
    [{}, /names no branch/],
    [{ commit: 'abcdef0' }, /shortened commit/],
  ])('warns that no file can keep the ref %j', async (ref, warning) => {
    const world = createWorld()
    adopt(world, { gitRepository: withRef(ref) })
    const { text, warnings } = await exportFrom(world)
    expect(warnings).toEqual([expect.stringMatching(warning)])
    expect(await plannedChanges(world, text)).not.toBe('')
  })

  it('keeps secret variables, whose names it shows', async () => {
    const world = createWorld()
    await succeed(world, { ...STEP, 'substitute-secrets': 'DB_PASSWORD=a-password' })
    const { text } = await exportFrom(world)
    expect(text).toContain('#   DB_PASSWORD: ${secrets.SHOP_DB_PASSWORD}')
    expect(await plannedChanges(world, text)).toBe('')
  })

  it('warns that a failed write will show in the plan', async () => {
    const world = createWorld()
    world.cluster.failNextOperation('flux', 'No luck.')
    adopt(world)
    expect((await exportFrom(world)).warnings).toEqual([expect.stringMatching(/last write failed/)])
  })
})

it('begins to pin when its comments are followed', async () => {
  const world = createWorld()
  adopt(world)
  const { text } = await exportFrom(world)
  expect(text).toContain('To begin pinning')
  const pinned = text.replace(/^( +)branch: main$/m, `$&\n$1commit: ${world.firstCommit}`)
  expect((await runFile(world, pinned, {})).error).toBe('')

  const commit = world.push({ 'README.md': 'later' })
  const again = (await exportFrom(world)).text
  expect((await runFile(world, again, {})).outputs['applied-revision']).toBe(commit)
})

it('does not suspend again what was suspended when it was exported', async () => {
  const world = createWorld()
  adopt(world, { suspend: true })
  const { text } = await exportFrom(world)
  await succeed(world, { command: 'resume', name: 'shop' })
  expect((await runFile(world, text, {})).status).toBe('ready')
})

describe('a fleet', () => {
  function fleet() {
    const world = createWorld()
    const variables = [{ A: '1', B: '2' }, { A: 'other' }, { B: '2', A: '1' }]
    const clusters = variables.map((substitute, index) => {
      const address = {
        subscriptionId: SUBSCRIPTION_ID,
        resourceGroup: 'edge',
        type: 'connectedClusters',
      } as const
      const cluster = world.arm.addCluster({ ...address, name: `edge-${index}`, tags: { a: 'b' } })
      cluster.putFlux('shop', {
        gitRepository: withRef({ branch: 'main' }),
        kustomizations: { app: { postBuild: { substitute } } },
      })
      return cluster
    })
    world.advance(10 * MINUTE)
    return { world, clusters }
  }

  it('gets a file for each group of equal clusters, which names them', async () => {
    const { world, clusters } = fleet()
    const { files, outputs } = await exportFrom(world, { 'cluster-tags': 'a=b' })
    const texts = Object.keys(files)
      .filter((path) => dirname(path) === outputs['export-file'])
      .sort()
      .map((path) => files[path]!)
    const named = texts.map((text) =>
      clusters.map(({ id }) => id).filter((id) => text.includes(id)),
    )
    expect(named).toEqual([[clusters[0]!.id, clusters[2]!.id], [clusters[1]!.id]])
    expect(configurationIn(texts[1]!).kustomizations.app.postBuild.substitute.A).toBe('other')
    for (const [index, text] of texts.entries()) {
      expect(await plannedChanges(world, text, { clusters: named[index]!.join('\n') })).toBe('')
    }
  })

  it('is red for a cluster that cannot be read, and still exports the others', async () => {
    const { world, clusters } = fleet()
    clusters[1]!.deny('Microsoft.KubernetesConfiguration/fluxConfigurations/read')
    const step = await world.run({ command: 'export', 'cluster-tags': 'a=b' })
    expect([step.status, step.outputs['failed-clusters']]).toEqual(['failed', clusters[1]!.id])
    expect(Object.keys(step.files).filter((path) => path.endsWith('.yml'))).toEqual([
      `${step.outputs['export-file']}/group-1.yml`,
    ])
  })
})

it('does not take a mistyped cluster for an empty one', async () => {
  const step = await createWorld().run({ command: 'export', 'cluster-name': 'shop-prd' })
  expect([step.status, step.outputs['export-file']]).toEqual(['failed', ''])
  expect(step.error).toContain('shop-prd does not exist')
})
