import { describe, expect, onTestFinished, test } from 'vitest'
import { healthyApp } from '../sandbox/sources/manifests.js'
import { Arm } from '../e2e/live/arm.js'
import { checkAssumptions } from '../e2e/live/assumptions.js'
import { Branch } from '../e2e/live/branch.js'
import { cleanUpOnly, runLiveCheck } from '../e2e/live/check.js'
import { renderFindings } from '../e2e/live/findings.js'
import { Recorder } from '../e2e/live/recording.js'
import { openRehearsal } from '../e2e/live/rehearsal.js'
import { Scenes } from '../e2e/live/scenes.js'
import { scrub } from '../e2e/live/scrub.js'
import { createStage } from '../e2e/live/stage.js'
import { checkTiming } from '../e2e/live/timing.js'
import { replay } from './evidence/replay.js'

const NAME = 'live-1001'

/** Fewer polls make a test quicker, where it does not measure seconds. */
const SLOW_POLLS = 20_000

async function open(options = {}, shortestSleep = 0) {
  const rehearsal = await openRehearsal(options, () => {})
  onTestFinished(rehearsal.close)
  const { cluster, git, surroundings } = rehearsal
  const { sleep } = surroundings
  surroundings.sleep = (ms) => sleep(Math.max(ms, shortestSleep))
  const commit = git.commit({ files: healthyApp('app') })
  async function deploy(...names) {
    for (const name of names) {
      cluster.putFlux(name, {
        gitRepository: { url: git.url, repositoryRef: { commit } },
        kustomizations: { app: { path: './app' } },
      })
    }
    await surroundings.sleep(8 * 60_000)
  }
  return { ...rehearsal, deploy }
}

const refuted = (findings) => findings.filter(({ holds }) => holds === false).map((f) => f.claim)

const ROLE = 'The documented least role is enough'

describe('the foundations', () => {
  async function check(switches = {}, prepare?) {
    const rehearsal = await open({ switches }, SLOW_POLLS)
    rehearsal.cluster.installFlux()
    prepare?.(rehearsal)
    return runLiveCheck(rehearsal.surroundings, true)
  }

  test('all hold on the sandbox as it is', async () => {
    expect((await check()).map(({ holds }) => holds)).toEqual(Array(7).fill(true))
  })

  test.each([
    [
      'A branch is accepted beside a commit, and the commit wins',
      { branchBesideCommit: 'refused' },
    ],
    ['The stamps of routine runs reach ARM', { routineStamps: 'withheld' }],
  ])('a switch refutes "%s", and the rest still holds', async (claim, switches) => {
    const findings = await check(switches)
    expect(findings.filter(({ holds }) => !holds)).toMatchObject([{ claim, holds: false }])
  })

  test('a revision that is not the pin is found out', async () => {
    const findings = await check({}, ({ sandbox }) =>
      sandbox.faults.inject(
        async (_request, proceed) => {
          const response = await proceed()
          const text = (await response.text()).replace(/(?<=sha1:)\w+/g, 'b'.repeat(40))
          return new Response(text, response)
        },
        { service: 'arm', method: 'GET' },
      ),
    )
    expect(refuted(findings)).toEqual(['A branch is accepted beside a commit, and the commit wins'])
  })

  test('a new timeout that starts no run is found out', async () => {
    const findings = await check({}, ({ sandbox }) =>
      sandbox.faults.inject({ status: 200, body: {} }, { method: 'PATCH', times: 1 }),
    )
    expect(refuted(findings)).toEqual(['A timeout that moves by a second makes Flux run again'])
  })

  test.each(['*/managedClusters/read', '*/fluxConfigurations/operations/read', '*/delete'])(
    'the role is refuted if Azure refuses it %s',
    async (action) => {
      const [role] = await check({}, ({ cluster }) => cluster.deny(action))
      expect(role).toMatchObject({ claim: ROLE, holds: false })
      expect(role.seen).toContain(action.slice(1))
    },
  )

  test.each([
    [['*'], 'The identity may do more: *'],
    [[], expect.stringContaining('The identity lacks')],
  ])('an identity with the actions %j says nothing about the role', async (actions, seen) => {
    const [role] = await check({}, ({ role }) => (role.actions = actions))
    expect(role).toEqual({ claim: ROLE, seen })
  })
})

describe('the scenes', () => {
  async function scenes(switches = {}) {
    const rehearsal = await open({ switches, timing: { delivery: 40_000 } })
    rehearsal.cluster.installFlux()
    const stage = createStage(rehearsal.surroundings)
    const branch = new Branch(stage)
    await branch.create()
    return { ...rehearsal, play: new Scenes(stage, new Arm(stage), branch) }
  }

  test('protected settings that become no Secret are found out', async () => {
    const { play } = await scenes({ protectedSecret: 'absent' })
    await expect(play.secretVariable()).rejects.toThrow(
      `substitute from 'Secret/${NAME}-secret-protected-parameters'`,
    )
  })

  test('a Helm release that the cluster refuses is found out', async () => {
    const { play, cluster } = await scenes()
    cluster.agent.trouble({ kind: 'refused', name: 'live-check', from: 0 })
    await expect(play.preview()).rejects.toThrow('HelmRelease')
  })
})

describe('the recording', () => {
  test('holds nothing private, replays, and shows where Azure differs from the sandbox', async () => {
    const switches = { branchBesideCommit: 'refused' }
    const { surroundings, deploy, leaksIn } = await open({ switches }, SLOW_POLLS)
    await deploy('somebody-elses')
    const recorder = new Recorder(surroundings)
    await runLiveCheck(recorder.surroundings, true)
    const text = recorder.text()
    expect(leaksIn(text)).toEqual([])
    expect(text).not.toContain('somebody-elses')

    const { exchanges, repository } = JSON.parse(text)
    expect(await replay(exchanges, switches, repository)).toEqual([])
    expect(await replay(exchanges, {}, repository)).toContain(
      'exchange 0: .status: live 400, sandbox 201',
    )
  })

  test('is scrubbed of what only real answers hold', async () => {
    const { surroundings, cluster, sandbox, leaksIn } = await open()
    const message = [
      `The client 'deploy-app' with object id '${sandbox.entra.clientId.toUpperCase()}' may not read ${cluster.id.toLowerCase()}.`,
      `The Resource 'managedClusters/${cluster.name}' under resource group '${cluster.resourceGroup}' was not found.`,
      'Ask ada@woodgrove.example. Sent a-token-that-reads, ghs_abc123 and eyJhbGci.eyJzdWIi.c2ln',
      'to https://woodgrove@github.com/Contoso/azure-gitops-action?sig=c2lnbmVk',
      'with chart live-check@1.0.0',
    ].join(' ')
    const traffic = { error: { message }, systemData: { createdBy: 'Ada' } }
    expect(leaksIn(JSON.stringify(traffic))).toHaveLength(7)
    const text = JSON.stringify(scrub(traffic, createStage(surroundings)))
    expect(leaksIn(text)).toEqual([])
    expect(text).not.toMatch(/deploy-app|ada|woodgrove|ghs_|eyJ|c2ln/i)
    expect(text).toContain("under resource group 'hidden' was not found")
    expect(text).toContain('live-check@1.0.0')
  })
})

describe('the assumptions', () => {
  async function check(options, prepare?) {
    const rehearsal = await open({ ...options, timing: { delivery: 40_000, ...options.timing } })
    await rehearsal.deploy(NAME)
    prepare?.(rehearsal.sandbox)
    const stage = createStage(rehearsal.surroundings)
    return checkAssumptions(stage, new Arm(stage))
  }

  test.each([
    ['A status reaches ARM within 65 s', { timing: { statusLag: 100_000 } }],
    ['null removes one protected setting', { switches: { nullProtectedKey: 'ignored' } }],
    [
      'A PATCH of one protected setting keeps the others',
      { switches: { fluxProtectedPatch: 'replaced' } },
    ],
  ])('a switch refutes "%s", and nothing else', async (claim, options) => {
    expect(refuted(await check(options))).toEqual([claim])
  })

  test('writes that take longer than the action allows are found out', async () => {
    const timing = { delivery: 425_000, statusLag: 5000 }
    const { surroundings, deploy } = await open({ timing }, SLOW_POLLS)
    await deploy(NAME)
    const stage = createStage(surroundings)
    expect(refuted(await checkTiming(stage, new Arm(stage)))).toEqual([
      'Most writes reach the cluster within 5 minutes',
      'ARM shows the result of a write within 7 minutes',
    ])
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

    expect(refuted(findings)).toEqual(['A branch is accepted beside a commit, and the commit wins'])
    expect(renderFindings(findings)).toContain('The agent refused it.')
    expect(renderFindings(findings)).toContain('The fix is ready: `An earlier step failed.`')
    expect([cluster.fluxNames(), cluster.extensionNames()]).toEqual([
      ['shop', `${NAME}7`],
      ['flux'],
    ])
    expect([...git.branches().keys()]).toEqual(['main'])
    const writes = sandbox.requests.filter((r) => r.service === 'arm' && r.method !== 'GET')
    expect(writes.map(({ method, path }) => `${method} ${path.split('/').at(-1)}`)).toEqual([
      `PUT ${NAME}-base`,
      `DELETE ${NAME}-base`,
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
