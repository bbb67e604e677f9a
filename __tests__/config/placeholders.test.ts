import { describe, expect, it } from 'vitest'
import {
  contentsOf,
  failureOf,
  type Given,
  LATE,
  NO_TARGET,
  pem,
  read,
  refusal,
} from '../commands/inputs/read.js'

const intentOf = (given: Given) => read({ name: 'shop', ...given }).intent

describe('placeholders', () => {
  it('fills variables into any input, after parsing', () => {
    const variables = JSON.stringify({ TAG: 'a\nb: [c', CLUSTER: 'edge', wait: '5m', DO: 'plan' })
    const { intent } = read({
      variables,
      command: '${vars.DO}',
      name: 'shop',
      'cluster-name': '${vars.CLUSTER}-1',
      deadline: '${ vars.WAIT }',
      substitute: 'TAG: ${vars.TAG}',
    })
    expect(intent).toMatchObject({
      command: 'plan',
      selection: { clusters: [{ name: 'edge-1' }] },
      waiting: { deadlineMs: 300_000 },
    })
    expect(intent.contents.fill({}).fluxConfigurations[0]?.substitute).toEqual({ TAG: 'a\nb: [c' })
  })

  it('leaves Flux’s own, an escaped one and those within a secret alone', () => {
    const substitute = 'A=${NAME}\nB=${NAME:=a.b}\nC=$${cluster.name}'
    const [flux] = contentsOf({
      name: 'shop',
      substitute,
      'substitute-secrets': 'D=${secrets.S}',
      secrets: 'S=${cluster.name}$&',
    }).fluxConfigurations
    expect(flux.substitute).toEqual({
      A: '${NAME}',
      B: '${NAME:=a.b}',
      C: '${cluster.name}',
    })
    expect(flux.substituteSecrets).toEqual({ D: 'secret:${cluster.name}$&' })
  })

  it('gives the very same contents to every cluster when nothing depends on it', () => {
    const { contents } = intentOf({ path: '${vars.P}', variables: 'P=./a' })
    expect(contents.fill(LATE)).toBe(contents.fill({}))
    expect(contents.needsClusterDetails).toBe(false)
  })

  it('fills the cluster’s values per cluster, also through a variable', () => {
    const { contents } = intentOf({
      name: 'shop-${cluster.name}',
      path: './${cluster.tags.Ring}/${cluster.location}',
      substitute: 'H=${vars.H}',
      variables: 'H=${cluster.name}.test',
    })
    expect(contents.needsClusterDetails).toBe(true)
    expect(contents.fill(LATE).fluxConfigurations).toMatchObject([
      { name: 'shop-prod', path: './canary/westeurope', substitute: { H: 'prod.test' } },
    ])
  })

  it('judges a value that is all placeholder only once it is known', () => {
    const { contents } = intentOf({
      scope: '${cluster.tags.scope}',
      kustomizations: 'a: { dependsOn: ["b-${cluster.name}"] }\nb-x: {}',
    })
    const fill = (scope: string, name: string) =>
      contents.fill({ cluster: { name, tags: { scope } } })
    expect(fill('Namespace', 'x').fluxConfigurations[0]?.scope).toBe('namespace')
    expect(failureOf(() => fill('all', 'x')).message).toMatch(/^scope: Must be one of/)
    expect(failureOf(() => fill('cluster', 'y')).message).toMatch(/Unknown dependency: "b-y"/)
  })

  it('names a tag that a cluster lacks', () => {
    const { contents } = intentOf({ path: './${cluster.tags.rings}' })
    expect(failureOf(() => contents.fill(LATE)).message).toMatch(
      /^path: .*tag "rings" is missing.*Did you mean "ring"/,
    )
  })

  it.each<[Given, RegExp]>([
    [
      { path: '${vars.TGA}', variables: 'TAG=1\nTGB=2' },
      /^path: \$\{vars.TGA\} is not in the variables input. Did you mean "TGB"/,
    ],
    [{ path: '${var.TAG}' }, /^path: Unknown placeholder.*Did you mean "vars.TAG"/],
    [{ path: '${cluster.nme}' }, /Did you mean "cluster.name"/],
    [{ path: '${vars.constructor}' }, /is not in the variables input/],
    [
      { path: '${vars.A}', variables: 'A=${secrets.B}', secrets: 'B=hunter22' },
      /filled in only once/,
    ],
    [
      { 'https-key': '${secrets.PAT}' },
      /^https-key: \$\{secrets.PAT\} is not in the secrets input/,
    ],
    [{ 'https-key': '${secrets.PAT}', secrets: 'PAT=' }, /^https-key: \$\{secrets.PAT\} is empty/],
    [{ 'https-key': '${secrets.PAT}', secrets: 'PAT: null' }, /^https-key: .* is empty/],
    [{ path: '${vars.P}', variables: 'P=' }, /^path: \$\{vars.P\} is empty/],
    [
      { kustomizations: 'a:\n  path: ./apps/${vars.env}', variables: 'ENV: null' },
      /^kustomizations:2:3: a.path: \$\{vars.ENV\} is empty/,
    ],
    [{ secrets: `KEY=${pem()}` }, /toJSON\(secrets.NAME\)/],
    [{ secrets: `KEY: ${pem()}` }, /toJSON\(secrets.NAME\)/],
    [{ path: 'pr-${pr.number}' }, /only with command: preview/],
    [{ path: '${preview.name}' }, /only with command: preview/],
    [{ deadline: '${cluster.tags.t}' }, /^deadline: .*is not known yet here/],
    [{ namespace: 'Apps_${cluster.name}' }, /^namespace: A namespace must be lower-case/],
    [{ substitute: '"${vars.A}": b' }, /filled in values, not in keys/],
  ])('refuses %j', (given, message) => {
    expect(refusal({ name: 'shop', ...given })).toMatch(message)
  })

  it('takes an empty variable as an empty setting, or as an input that is unset', () => {
    const given = { name: 'shop', substitute: 'A=${vars.E}', branch: '${vars.E}', variables: 'E=' }
    const [flux] = contentsOf(given).fluxConfigurations
    expect([flux.substitute, flux.source]).toEqual([{ A: '' }, {}])
  })

  it('deletes without the secrets that only a write needs', () => {
    expect(
      intentOf({ command: 'delete', 'https-key': '${secrets.PAT}' }).configurationNames,
    ).toEqual(['shop'])
  })
})

describe('previews', () => {
  const preview = {
    command: 'preview',
    namespace: 'pr-${pr.number}',
    'preview-url': 'https://${preview.name}.${cluster.location}.test',
  }

  it('fills in the pull request', () => {
    const { contents, pullRequests, lacking } = intentOf(preview)
    expect(contents.fill(LATE).fluxConfigurations[0]?.namespace).toBe('pr-12')
    expect(pullRequests.previewUrl?.fill(LATE)).toBe('https://shop-pr-12.westeurope.test')
    expect([pullRequests.comment, pullRequests.previewUrl?.needsClusterDetails, lacking]).toEqual([
      true,
      true,
      undefined,
    ])
  })

  it('parses a fork’s run, which has no secrets, and still cannot deploy it', () => {
    const intent = intentOf({
      ...preview,
      ...NO_TARGET,
      'client-id': 'a',
      'https-key': '${secrets.PAT}',
      'protected-settings': 'a: ',
    })
    expect(intent.missingInputs?.message).toMatch(
      /secrets.PAT[^]*No cluster is chosen[^]*tenant-id/,
    )
    expect(failureOf(() => intent.contents.fill(LATE)).problem).toEqual(intent.missingInputs)
  })

  it('sweeps with the inputs of the preview', () => {
    expect(
      intentOf({ ...preview, command: 'sweep', 'preview-ttl': '7d' }).pullRequests.previewTtlMs,
    ).toBe(604_800_000)
  })

  it('measures the joined name as it is after shortening', () => {
    expect(
      intentOf({ ...preview, name: 'a'.repeat(63), kustomizations: `name=${'b'.repeat(32)}` })
        .command,
    ).toBe('preview')
    expect(
      refusal({ ...preview, name: 'a'.repeat(63), kustomizations: `name=${'b'.repeat(33)}` }),
    ).toMatch(/too long/)
  })
})
