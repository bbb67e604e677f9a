import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { BLIND_SPOTS, NEVER_DRAWN } from './histories/blind-spots.js'
import { drawHistory } from './histories/draw.js'
import { rule } from './histories/oracle.js'
import { play, type Played } from './histories/play.js'
import { AGENT_DIES_AFTER_A_WRITE, SUCCESSOR_WITH_A_BROKEN_CHART } from './histories/recorded.js'
import { isUnexplained, lineOf, survey, tally } from './histories/tally.js'

// Replay a seed with `npx tsx bench/histories.ts 1 <seed>`.
it('gives no wrong answer outside the blind spots in 400 histories', async () => {
  const answers = []
  for await (const answer of survey(400, 1)) answers.push(answer)
  const outcomes = tally(answers)
  console.info(outcomes)
  expect(answers.filter(isUnexplained).map(lineOf)).toEqual([])
  for (const status of ['ready', 'failed']) expect(outcomes[status]).toBeGreaterThan(100)
  for (const status of ['superseded', 'healthy', 'rolled-back', 'cancelled']) {
    expect(outcomes[status]).toBeGreaterThan(0)
  }
}, 600_000)

// Routine stamps are withheld and the cluster's clock is slow, so only a run that is asked for proves anything.
it.each([50896, 51155])('asks Flux for the run that history %i needs', async (seed) => {
  const answers = []
  for await (const answer of survey(1, seed)) answers.push(answer)
  expect(tally(answers)).toEqual({ ready: 2 })
})

it("waits out a release that an earlier commit broke after the step's first read", async () => {
  expect(rule(await play(drawHistory(205781))).outcome).toBe('ready')
})

it('names the chart that does not build, and asks for no run that cannot help', async () => {
  const played = await play(drawHistory(210017))
  expect(rule(played).outcome).toBe('timed-out')
  expect(played.result.outputs['error-message']).toContain('ChartNotUpdated')
})

it("does not take an earlier write's run for that of a write which is still on its way", async () => {
  expect(rule(await play(drawHistory(412637))).outcome).toBe('timed-out')
})

it("does not take a push's run for that of a write which arrives minutes later", async () => {
  const drawn = drawHistory(717420)
  const played = await play({
    ...drawn,
    switches: { ...drawn.switches, acknowledge: 'delivery', routineStamps: 'reported' },
    seconds: { ...drawn.seconds, recheck: 600 },
    step: { ...drawn.step, wish: { ...drawn.step.wish, tag: 'broken' } },
    disturbance: { kind: 'agent dies', afterSeconds: 230 },
  })
  expect(rule(played).outcome).toBe('timed-out')
})

it('is green behind a hanging routine run only if the agent does not report that run', async () => {
  const drawn = drawHistory(717420)
  expect(rule(await play(drawn))).toMatchObject({ outcome: 'false green', blindSpot: 'hiddenRun' })
  const switches = { ...drawn.switches, routineStamps: 'reported' } as const
  expect(rule(await play({ ...drawn, switches })).outcome).toBe('failed')
})

it.each([
  ["takes no push's run from before its write for the new spec's", 1014951, 'timed-out'],
  ['does not roll back to a spec whose first health check was still running', 1051866, 'failed'],
  ["waits for a write's own report before it asks a quiet agent for a run", 2106913, 'ready'],
  ["does not date a fetch by a cluster's clock that is plainly fast", 4008580, 'ready'],
  ['reads again before it fails, after a slow poll of the operation', 4012500, 'superseded'],
  ['reads again before it is green, after a slow poll of the operation', 1053299, 'failed'],
  ["takes no slow earlier write's run for that of its own", 813976, 'rolled-back'],
  ['fails on health checks that follow each other, when it writes nothing', 808742, 'failed'],
  [
    'forgets that a source was ready once its kustomization applies a later commit',
    823363,
    'superseded',
  ],
  ['does not roll back to a revision whose run turns out to be a retry', 829148, 'failed'],
  ['pins a rollback if only `sourceSyncedCommitId` shows a later push', 886943, 'rolled-back'],
  [
    "forgets a release's failure once its kustomization applies a later commit",
    959096,
    'superseded',
  ],
  ['waits for the report of one run before it asks for the next', 951512, 'ready'],
  ['does not roll back to a release that Helm was still installing', 982395, 'failed'],
  ['asks for a run again after two requests for it were lost', 2015266, 'ready'],
])('%s', async (_behaviour, seed, outcome) => {
  expect(rule(await play(drawHistory(seed))).outcome).toBe(outcome)
})

it("is green on a push's run only if the agent dies before it reports the write's", async () => {
  const drawn = drawHistory(2137780)
  expect(rule(await play(drawn))).toMatchObject({ outcome: 'false green', blindSpot: 'deadAgent' })
  const disturbance = { kind: 'agent dies', afterSeconds: 270 } as const
  expect(rule(await play({ ...drawn, disturbance })).outcome).toBe('failed')
})

it('ends a `wait` once somebody moves the configuration to an earlier tag', async () => {
  const played = await play(drawHistory(1171415))
  expect(played.result.outputs['error-message']).toContain('Overwritten')
  expect(played.endedAt - played.startedAt).toBeLessThan(10 * 60_000)
})

it('fails on a release that stays stalled, though the agent has been quiet for long', async () => {
  const played = await play(drawHistory(610785))
  expect(rule(played).outcome).toBe('failed')
  expect(played.result.outputs['error-message']).toContain('UpgradeFailed')
})

it('expects the pin that `wait` first reads, which faults may put after a later pin', async () => {
  const played = await play(drawHistory(609506))
  expect(rule(played).outcome).toBe('ready')
  const firstReads = { configuration: { at: played.startedAt } }
  expect(rule({ ...played, firstReads }).why).toBe('the status should be superseded')
})

it('expects the earlier pin if `wait` had read it before the later one came', async () => {
  expect(rule(await play(drawHistory(712343))).outcome).toBe('superseded')
})

it("excuses a quiet agent's time-out only if its last report showed before the write ended", async () => {
  const played = await play(drawHistory(618844))
  expect(rule(played)).toMatchObject({ outcome: 'needless time-out', blindSpot: 'silentCluster' })
  expect(rule({ ...played, updatingAt: undefined }).blindSpot).toBeUndefined()
})

const RECORDED = [...AGENT_DIES_AFTER_A_WRITE, SUCCESSOR_WITH_A_BROKEN_CHART]

it.each(RECORDED)('is rightly red in the recorded history $seed', async (history) => {
  expect(rule(await play(history)).outcome).toMatch(/^(timed-out|failed)$/)
})

it('excuses only the blind spots that the manual lists', () => {
  const section = readFileSync('docs/verdict.md', 'utf8').split('## What ARM cannot show')[1]!
  const rows = [...section.split('\n## ')[0]!.matchAll(/^\| (.+?) +\|/gm)].slice(2)
  expect(rows.map(([, title]) => title).sort()).toEqual(
    [...Object.values(BLIND_SPOTS), ...NEVER_DRAWN].sort(),
  )
})

it('has an oracle that catches the opposite answer, and one given too soon', async () => {
  const answering = (played: Played, status: string, endedAt = played.endedAt) => {
    const outputs = { 'applied-revision': played.commits[played.history.step.wish.commit]! }
    const result = { ...played.result, status, outputs, exitCode: status === 'ready' ? 0 : 1 }
    return rule({ ...played, result, endedAt }).outcome
  }
  const histories = Array.from({ length: 70 }, (_, index) => drawHistory(index + 1)).filter(
    ({ disturbance, earlierRun, rollsBack, step, past }) =>
      !disturbance &&
      !earlierRun &&
      !rollsBack &&
      !step.anyRevision &&
      past.every(({ wish }) => wish.commit < step.wish.commit),
  )
  expect(histories.length).toBeGreaterThan(8)
  for (const history of histories) {
    const played = await play(history)
    const [isGreen, later] = [played.result.exitCode === 0, played.endedAt + 5 * 60_000]
    expect([
      answering(played, isGreen ? 'failed' : 'ready', later),
      answering(played, 'timed-out', later),
      answering(played, 'ready', Math.max(played.startedAt - 61_000, played.moments[0]!.at)),
    ]).toEqual([isGreen ? 'false red' : 'false green', 'needless time-out', 'false green'])
  }
})
