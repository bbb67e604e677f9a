import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { pem } from '../kinds/helpers.js'
import { createWorld, SUBSCRIPTION_ID, type World } from '../support/world.js'
import { blocksOf, paste, sectionOf, stepIn } from './following.js'

const page = readFileSync('docs/setup.md', 'utf8')
const ISSUER_FLAGS = '--resource-group --identity-name --name --issuer --subject --audiences'

/** The flags of each command in az's source, apart from `--query` and `--output`. */
const AZ_FLAGS: Record<string, string> = {
  'az account show': '',
  'az resource show': '--resource-group --name --resource-type',
  'az provider register': '--namespace --wait',
  'az identity create': '--resource-group --name',
  'az identity show': '--resource-group --name',
  'az identity federated-credential create': ISSUER_FLAGS,
  'az role definition create': '--role-definition',
  'az role assignment create': '--role --scope --assignee-object-id --assignee-principal-type',
}

/** Pastes the whole page, and gives what that left in Azure, in GitHub and in the checkout. */
function setUp(world: World, type = 'Microsoft.ContainerService/managedClusters') {
  const [names, ...blocks] = blocksOf(page, 'sh')
  const { calls, files } = paste([names!.replace(/(?<=^CLUSTER_TYPE=).+/m, type), ...blocks], {
    'account show --query id': SUBSCRIPTION_ID,
    'account show --query tenantId': world.entra.tenantId,
    [`resource show*shop*shop-prod*${type} --query id`]: world.cluster.id,
    '--query clientId': world.entra.clientId,
    'gitops-deployer --query principalId': 'gitops-deployer',
    'gitops-reader --query principalId': 'gitops-reader',
    'repos/contoso/shop/actions/oidc': 'repo:contoso/shop',
  })
  const all = (start: string) => calls.filter(({ command }) => command.startsWith(start))
  const vars = Object.fromEntries(
    all('gh variable set').map((it) => [`vars.${it.command.split(' ')[3]}`, it.flag('--body')]),
  )
  const role = JSON.parse(all('az role definition')[0]!.flag('--role-definition'))

  /** Makes the sandbox's one identity this one, with its credentials and its role alone. */
  function signInAs(identity: string) {
    world.entra.federatedCredentials = all('az identity federated-credential')
      .filter(({ flag }) => flag('--identity-name') === identity)
      .map(({ flag }) => ({
        issuer: flag('--issuer'),
        subject: flag('--subject'),
        audience: flag('--audiences'),
      }))
    const { flag } = all('az role assignment').find(
      (it) => it.flag('--assignee-object-id') === identity,
    )!
    expect(flag('--scope')).toBe(world.cluster.id)
    const allowed = { Reader: ['*/read'], [role.Name]: role.Actions }[flag('--role')]
    return world.arm.deny(`(?!(${allowed.join('|')})$)*`)
  }
  return { all, files, vars, signInAs }
}

describe('the set-up page', () => {
  it("uses az's own flags, gives each a value, and registers the three providers", () => {
    const { all } = setUp(createWorld())
    for (const { command, flags } of all('az ')) {
      const own = flags.map(([name]) => name).filter((name) => !/^--(query|output)$/.test(name))
      expect(own.join(' '), command).toBe(AZ_FLAGS[command])
    }
    const empty = all('').flatMap(({ flags }) => flags.filter(([, value]) => value === ''))
    expect(new Set(empty.flat())).toEqual(new Set(['--wait', '']))
    expect(all('az provider').map(({ flag }) => flag('--namespace'))).toEqual(
      ['Kubernetes', 'ContainerService', 'KubernetesConfiguration'].map((it) => `Microsoft.${it}`),
    )
  })

  it.each([
    ['managedClusters', 'Microsoft.ContainerService'],
    ['connectedClusters', 'Microsoft.Kubernetes'],
  ] as const)(
    'ends in a green run on %s, and a plan that can only read',
    async (type, provider) => {
      const world = createWorld({ flux: false, cluster: { type } })
      const { files, vars, signInAs } = setUp(world, `${provider}/${type}`)
      const commit = world.push(files)
      const signOut = signInAs('gitops-deployer')
      const deploy = stepIn(files['.github/workflows/gitops.yml']!, vars)
      const first = await world.run(deploy)
      expect([first.error, first.status]).toEqual(['', 'ready'])
      expect(first.outputs['applied-revision']).toBe(commit)

      const event = { payload: world.project.open({ files: { 'a.md': 'a' } }).event('opened') }
      expect((await world.run(deploy, { event })).error).toContain('repo:contoso/shop:pull_request')

      signOut()
      signInAs('gitops-reader')
      const [workflow] = blocksOf(readFileSync('docs/pull-requests.md', 'utf8'), 'yaml')
      const plan = await world.run({ ...stepIn(workflow!, vars), command: 'plan' }, { event })
      expect([plan.error, plan.status]).toEqual(['', 'planned'])
    },
  )

  it("admits the README's step", async () => {
    const world = createWorld()
    const { files, vars, signInAs } = setUp(world)
    world.push(files)
    signInAs('gitops-deployer')
    const step = blocksOf(readFileSync('README.md', 'utf8'), 'yaml')[0]!
    const inputs = stepIn(step.includes('jobs:') ? step : step.replace(/^[^]*steps:/, ''), vars)
    expect((await world.run(inputs)).status).toBe('ready')
  })

  const [deployKey, app] = blocksOf(sectionOf(page, 'Private repositories'), 'yaml')
  it.each([
    ['httpsKey', 'https-key: ${{ secrets.FLUX_READ_TOKEN }}'],
    ['sshPrivateKey', deployKey!],
    ['githubAppPrivateKey', app!],
  ])('sends %s to the cluster, and pins', async (key, lines) => {
    const world = createWorld()
    const { files, vars } = setUp(world)
    const commit = world.push(files)
    const secret = key === 'httpsKey' ? 'github_pat_example' : pem('RSA PRIVATE KEY', 'key')
    const workflow = files['.github/workflows/gitops.yml']!.replace(
      /^( +)https-key: .+/m,
      (_, indent) => lines.replace(/^/gm, indent),
    )
    const values = { ...vars, [/secrets\.\w+/.exec(lines)![0]]: secret }
    const run = await world.run({ ...stepIn(workflow, values), 'wait-for-reconciliation': false })
    expect(run.error).toBe('')
    expect(world.cluster.flux('shop')).toMatchObject({
      gitRepository: { repositoryRef: { commit } },
      configurationProtectedSettings: { [key]: btoa(secret) },
    })
  })
})
