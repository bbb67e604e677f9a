import { describe, expect, onTestFinished, test } from 'vitest'
import { healthyApp } from '../sandbox/sources/manifests.js'
import { Arm } from '../scripts/live/arm.js'
import { checkAssumptions } from '../scripts/live/assumptions.js'
import { cleanUpOnly, runLiveCheck } from '../scripts/live/check.js'
import { renderFindings } from '../scripts/live/findings.js'
import { openRehearsal } from '../scripts/live/rehearsal.js'
import { createStage } from '../scripts/live/stage.js'

const NAME = 'live-1001'

async function open(options = {}) {
  const rehearsal = await openRehearsal(options, () => {})
  onTestFinished(rehearsal.close)
  const { cluster, git, surroundings } = rehearsal
  const commit = git.commit({ files: healthyApp('app') })
  async function deploy(...names) {
    for (const name of names) {
      cluster.putFlux(name, {
        gitRepository: { url: git.url, repositoryRef: { branch: 'main', commit } },
        kustomizations: { app: { path: './app' } },
      })
    }
    await surroundings.sleep(8 * 60_000)
  }
  return { ...rehearsal, deploy }
}

const refuted = (findings) => findings.filter(({ holds }) => holds === false).map((f) => f.claim)

describe('the assumptions', () => {
  async function check(options, prepare?) {
    const rehearsal = await open({ ...options, timing: { delivery: 40_000, ...options.timing } })
    await rehearsal.deploy(NAME)
    prepare?.(rehearsal.sandbox)
    const stage = createStage(rehearsal.surroundings)
    return checkAssumptions(stage, new Arm(stage))
  }

  test.each([
    ['A status reaches ARM in under a minute', { timing: { statusLag: 100_000 } }],
    ['null removes one protected setting', { switches: { nullProtectedKey: 'ignored' } }],
    [
      'A PATCH of one protected setting keeps the others',
      { switches: { fluxProtectedPatch: 'replaced' } },
    ],
  ])('a switch refutes "%s", and nothing else', async (claim, options) => {
    expect(refuted(await check(options))).toEqual([claim])
  })

  test('an operation that succeeds before the cluster has the spec is found out', async () => {
    const findings = await check({}, ({ faults }) =>
      faults.inject(
        { status: 200, body: { status: 'Succeeded' } },
        {
          path: `${NAME}/operations/`,
        },
      ),
    )
    expect(refuted(findings)).toEqual(['An operation succeeds only after the cluster has the spec'])
  })

  test('harmless switches change what is printed, and what is hidden is not said to hold', async () => {
    const switches = { repeatPutStatus: 201, fluxConflict: 'accepted', fluxSecretMask: 'omitted' }
    const [refutedPart, unchecked, holding] = renderFindings(await check({ switches })).split(
      '\n\n',
    )
    expect(refutedPart).toBe('## Does not hold (0)')
    expect(unchecked).toContain(
      'null removes one protected setting: `Azure does not show the keys.`',
    )
    expect(holding).toContain('A repeated PUT is accepted: `201, an operation`')
    expect(holding).toContain('refused as a conflict: `202`')
  })
})

describe('the clean-up', () => {
  test("follows a failed step, and leaves what is not the check's own", async () => {
    const { surroundings, sandbox, cluster, git, deploy } = await open()
    await deploy('shop', `${NAME}7`)
    cluster.failNextOperation('flux', 'The agent refused it.')
    const findings = await runLiveCheck(surroundings)

    expect(refuted(findings)).toEqual(['A first deployment is ready at its commit'])
    expect(renderFindings(findings)).toContain('The agent refused it.')
    expect(renderFindings(findings)).toContain('The fix is ready: `An earlier step failed.`')
    expect([cluster.fluxNames(), cluster.extensionNames()]).toEqual([
      ['shop', `${NAME}7`],
      ['flux'],
    ])
    expect([...git.branches().keys()]).toEqual(['main'])
    const writes = sandbox.requests.filter((r) => r.service === 'arm' && r.method !== 'GET')
    expect(writes.map(({ method, path }) => `${method} ${path.split('/').at(-1)}`)).toEqual([
      `PUT ${NAME}`,
      `DELETE ${NAME}`,
    ])
  })

  test('finds what a killed run left, and waits out its operation', async () => {
    const { surroundings, cluster, git, project, deploy } = await open()
    cluster.installExtension(NAME, { extensionType: 'microsoft.flux' })
    await deploy(NAME, `${NAME}-pr-1`)
    const pullRequest = project.open({ branch: NAME })
    cluster.patchFlux(NAME, { suspend: true })

    expect(refuted(await cleanUpOnly(surroundings))).toEqual([])
    expect([cluster.fluxNames(), cluster.extensionNames()]).toEqual([[], []])
    expect([[...git.branches().keys()], pullRequest.state]).toEqual([['main'], 'closed'])
  })

  test('keeps its Flux extension when somebody else has come to use it, and says so', async () => {
    const { surroundings, cluster, deploy } = await open()
    cluster.installExtension(NAME, { extensionType: 'microsoft.flux' })
    await deploy(NAME, 'shop')

    expect(await cleanUpOnly(surroundings)).toMatchObject([
      { holds: false, seen: `The extension ${NAME} stays, for shop.` },
    ])
    expect([cluster.fluxNames(), cluster.extensionNames()]).toEqual([['shop'], [NAME]])
  })
})

test.each([
  [{ AZURE_CLIENT_ID: '' }, 'AZURE_CLIENT_ID is not set'],
  [{ CLUSTER_ID: 'my-cluster' }, 'not the resource id'],
])('a set-up with %o is refused before any request', async (env, message) => {
  const { surroundings, sandbox } = await open()
  const run = runLiveCheck({ ...surroundings, env: { ...surroundings.env, ...env } })
  await expect(run).rejects.toThrow(message)
  expect(sandbox.requests).toEqual([])
})
