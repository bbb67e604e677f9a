import { readFileSync } from 'node:fs'
import { afterAll, expect, it } from 'vitest'
import { drawHistory } from './histories/draw.js'
import type { History } from './histories/history.js'
import { KEPT } from './histories/kept.js'
import { mistakeIn } from './histories/oracle.js'
import { play, type Played } from './histories/play.js'
import { removeCheckout } from './histories/programs.js'
import { answersOf, isUnexplained, lineOf, survey } from './histories/tally.js'
import { blindSpotOf, TWINS } from './histories/twins.js'

afterAll(removeCheckout)

// Replay a seed with `npx tsx bench/histories.ts 1 <seed>`.
it('gives no wrong answer outside the blind spots in 100 histories', async () => {
  const answers = []
  for await (const answer of survey(100, 1)) answers.push(answer)
  expect(answers.filter(isUnexplained).map(lineOf)).toEqual([])
  for (const status of ['ready', 'failed']) {
    expect(answers.filter(({ outcome }) => outcome === status).length).toBeGreaterThan(25)
  }
}, 600_000)

it.each(KEPT)('$title', async ({ history }) => {
  const answers = await answersOf(await play(history))
  expect(answers.filter(({ why }) => why).map(lineOf)).toEqual([])
})

it('has a row in the manual for each kind of twin', () => {
  const section = readFileSync('docs/deploying.md', 'utf8').split('## What green cannot see')[1]!
  const rows = [...section.matchAll(/^\| (.+?) +\|/gm)].map(([, title]) => title)
  expect(rows).toEqual(expect.arrayContaining(Object.keys(TWINS)))
})

const HEALTHY = { commit: '1: healthy 1', path: './app', tag: 'v1' } as const

/** A calm cluster that runs `HEALTHY`, and a step that deploys another commit. */
function deploying(commit: History['step']['wish']['commit'], more?: Partial<History>): History {
  return {
    ...drawHistory(1),
    ...{ timing: { delivery: 30_000, statusLag: 40_000 }, switches: {}, ref: 'commit' },
    ...{ keys: ['app'], unchecked: [], seconds: { fetch: 3600, recheck: 600, timeout: 180 } },
    ...{ earlierRun: undefined, disturbance: undefined, faultRate: 0, rollsBack: false },
    ...{ alwaysWrites: false, waitsForApp: false, past: [{ wish: HEALTHY, secondsAgo: 1500 }] },
    step: { command: 'apply', wish: { ...HEALTHY, commit }, secondsAgo: 1, anyRevision: false },
    ...more,
  }
}

function answering(played: Played, status: string, endedAt = played.endedAt): Played {
  const outputs = { 'applied-revision': played.revisions[played.history.step.wish.commit]! }
  const result = { ...played.result, status, outputs, exitCode: status === 'ready' ? 0 : 1 }
  return { ...played, result, endedAt }
}

it.each([
  ['2: healthy 2', 'failed', 'false red'],
  ['2: unhealthy', 'ready', 'false green'],
] as const)('objects if %s ends %s, late or early', async (commit, status, outcome) => {
  const played = await play(deploying(commit))
  const later = played.endedAt + 5 * 60_000
  expect(mistakeIn(played)).toBeUndefined()
  expect(mistakeIn(answering(played, status))?.outcome).toBe(outcome)
  expect(mistakeIn(answering(played, 'timed-out', later))?.outcome).toBe('needless time-out')
  expect(mistakeIn(answering(played, 'ready', played.startedAt))?.outcome).toBe('false green')
})

it('objects to a healthy cluster if the summary shows a change that is not live', async () => {
  const played = await play(deploying('2: healthy 2'))
  const { diff } = played.result.result.manifests[0].check
  const why = () => mistakeIn(played)?.why
  diff.objects.push({ action: 'deleted', object: 'Deployment default/app' })
  expect(why()).toBe('Deployment default/app is not deleted')
  diff.images[0].after = 'app:next'
  expect(why()).toContain('Deployment default/app does not run app:next')
})

it('finds a twin for a failure that came too late to show, and none for one that showed', async () => {
  const calm = await play(deploying('2: healthy 2'))
  const failing = async (afterSeconds: number) => {
    const disturbance = { kind: 'unhealthy', afterSeconds, seconds: 7200 } as const
    return play(deploying('2: healthy 2', { disturbance }))
  }
  const late = await failing(calm.result.elapsedMs / 1000 - 1)
  expect(mistakeIn(late)?.outcome).toBe('false green')
  expect(await blindSpotOf(late)).toBe('Something that has not reached ARM yet')
  expect(await blindSpotOf(answering(await failing(0), 'ready'))).toBeUndefined()
})
