import { describe, expect, it } from 'vitest'
import { failureOf, type Given, idOf, LATE, NO_TARGET, read, refusal, revealed } from './read.js'

const FILE = `
environments:
  staging:
    cluster-id: ${idOf('staging')}
    client-id: staging-client
    tenant-id: tenant
    variables: { REGISTRY: staging.example.com }
  production:
    cluster-tags: { ring: production }
    client-id: production-client
    tenant-id: tenant
    waves: '1, 100%'
    variables: { REGISTRY: example.com }
fluxConfigurations:
  shop:
    path: ./deploy/\${environment.name}
    substitute:
      IMAGE: \${vars.REGISTRY}/shop:\${vars.TAG}
      HOST: \${vars.REGISTRY}
  charts:
    gitRepository: { url: 'https://example.com/charts', repositoryRef: { branch: main } }
`
const COMMIT = 'a'.repeat(40)
const BARE = { ...NO_TARGET, 'config-file': '' }

const intentOf = (given: Given, env = {}) => read({ ...BARE, ...given }, { file: FILE, env }).intent
const refusalOf = (given: Given, file = FILE) => refusal({ ...BARE, ...given }, { file })
const configurationsOf = (intent) => revealed(intent.contents.fill(LATE).fluxConfigurations)

describe('an environment', () => {
  it('gives the clusters, the sign-in, the waves and the variables of azure-gitops.yml', () => {
    const intent = intentOf({ environment: 'Production', variables: 'TAG=1.2' })
    expect(intent).toMatchObject({
      environment: 'production',
      signIn: { clientId: 'production-client' },
      selection: { by: 'tags', tags: { ring: 'production' } },
      fleet: { waves: { sizes: [{ amount: 1 }, { amount: 100 }] } },
    })
    expect(configurationsOf(intent)[0]).toMatchObject({
      path: './deploy/production',
      substitute: { IMAGE: 'example.com/shop:1.2' },
    })
  })

  it("yields to the step's inputs, but not to AZURE_CLIENT_ID and its secret", () => {
    const step = { environment: 'production', variables: 'TAG=1\nregistry=mine' }
    const intent = intentOf({ ...step, 'cluster-id': idOf('one'), 'client-id': 'reader' })
    expect(intent.selection).toMatchObject({ clusters: [{ name: 'one' }] })
    expect(intent.signIn.clientId).toBe('reader')
    expect(configurationsOf(intent)[0].substitute.HOST).toBe('mine')
    const { signIn } = intentOf(step, { AZURE_CLIENT_ID: 'other', AZURE_CLIENT_SECRET: 'of-other' })
    expect([signIn.clientId, signIn.clientSecret]).toEqual(['production-client', undefined])
  })

  it("sends the step's commit and key to no other repository", () => {
    const step = { commit: COMMIT, 'https-key': 'token', 'https-user': 'git', variables: 'TAG=1' }
    const [shop, charts] = configurationsOf(intentOf({ environment: 'staging', ...step }))
    expect(shop.source.repositoryRef).toEqual({ commit: COMMIT })
    expect(shop.configurationProtectedSettings.httpsKey).toBe('secret:token')
    expect(JSON.stringify(charts)).not.toMatch(/token|aaaa/)
  })

  it("tells the release's variables from its own", () => {
    const { release } = intentOf({
      environment: 'staging',
      name: 'shop',
      variables: 'TAG=1.2\nUNUSED=x\nKEY=hush-hush',
      substitute: 'BUILD=7',
      'substitute-secrets': 'KEY=${vars.KEY}',
    })
    expect(release).toEqual({
      variables: { TAG: '1.2' },
      substitute: { BUILD: '7' },
      postBuildNames: { shop: ['IMAGE', 'BUILD'] },
    })
  })

  it('only names the record of a step that describes everything itself', () => {
    const { intent } = read(
      { environment: 'other', name: 'blog', 'config-file': '' },
      { file: FILE },
    )
    expect([intent.environment, intent.configurationNames]).toEqual(['other', ['blog']])
    expect(read({ environment: 'other', command: 'status' }).intent.environment).toBe('other')
  })

  it.each(['suspend', 'resume', 'status'])('needs no variable for %s', (command) => {
    expect(intentOf({ command, environment: 'staging' }).configurationNames).toHaveLength(2)
  })

  it.each([
    [{ environment: 'prodution' }, 'Did you mean "production"?'],
    [{}, 'environment: Is needed. azure-gitops.yml has staging, production.'],
    [{ environment: 'staging', command: 'delete' }, 'only: Is needed'],
    [{ environment: 'production', from: 'stagign' }, 'Did you mean "staging"?'],
    [{ environment: 'production', from: 'production' }, 'Must be another environment'],
    [{ environment: 'production', from: 'staging', tag: 'v1' }, 'tag: Cannot go with from'],
  ])('refuses %j', (given, message) => {
    expect(refusalOf(given)).toContain(message)
  })

  it.each([
    { environment: 'staging' },
    { command: 'check' },
    { command: 'check', 'config-file': 'gitops.yml' },
  ])('names only the fault of a file that is not YAML: %j', (given) =>
    expect(refusalOf(given, 'environments: [')).toMatch(/^[\w-]+\.yml:\d[^\n]*$/),
  )

  it('takes no address that a token is sent to', () => {
    const file = FILE.replace('waves:', 'arm-endpoint:')
    expect(refusalOf({ environment: 'production' }, file)).toContain('Unknown field "arm-endpoint"')
  })
})

describe('from', () => {
  const promoting = () =>
    intentOf({ environment: 'production', from: 'staging', substitute: 'SHOWN=${vars.TAG}' })

  it("has the other environment's clusters and sign-in", () => {
    expect(promoting().from).toMatchObject({
      environment: 'staging',
      signIn: { clientId: 'staging-client' },
      selection: { clusters: [{ name: 'staging' }] },
      configurationNames: ['shop', 'charts'],
    })
  })

  it("is filled with the release, and keeps the environment's own variables", () => {
    const release = { commit: COMMIT, variables: { TAG: '1.2' }, substitute: { BUILD: '7' } }
    const { intent } = promoting().withRelease!(release)
    expect(configurationsOf(intent)[0]).toMatchObject({
      source: { repositoryRef: { commit: COMMIT } },
      substitute: { IMAGE: 'example.com/shop:1.2', BUILD: '7' },
    })
    expect(intent.release).toMatchObject({ variables: { TAG: '1.2' }, substitute: { BUILD: '7' } })
  })

  it("refuses a release's variable that the environment has too", () => {
    const release = { variables: { TAG: '1', REGISTRY: 'test' }, substitute: {} }
    expect(failureOf(() => promoting().withRelease!(release)).message).toContain('"REGISTRY"')
  })
})
