import { expect, it } from 'vitest'
import type { ProgressByObject } from '../../../../src/kinds/flux/verdict/evidence.js'
import type { Snapshot } from '../../../../src/kinds/flux/model/snapshot.js'
import { judge } from '../../../../src/kinds/flux/verdict/verdict.js'

const revision = { id: 'a'.repeat(40) }

/** Seconds: when the read was asked for and answered, and when the check that it shows began. */
type Poll = [asked: number, answered: number, began: number]

function verdictAfter(polls: Poll[], intervals = {}): string {
  let [progress, state]: [ProgressByObject, string] = [new Map(), '']
  for (const [asked, answered, began] of polls) {
    const stamp = began * 1000
    const reading = { stage: 'running', message: '', stamp, checkStamp: stamp, revision } as const
    const snapshot: Snapshot = {
      name: 'shop',
      readAt: asked * 1000,
      answeredAt: answered * 1000,
      isBusy: false,
      hasFailed: false,
      configuration: {
        ...{ namespace: 'shop', scope: 'cluster', suspend: false, sourceKind: 'GitRepository' },
        source: {},
        kustomizations: { app: { timeoutInSeconds: 60, ...intervals } },
      },
      objects: [{ kind: 'Kustomization', namespace: 'shop', name: 'shop-app', reading }],
    }
    const lineage = { successors: new Set<string>(), outdated: new Set<string>() }
    const evidence = { revision: revision.id, waitFor: ['app'], succeededAt: 0, snapshot, lineage }
    const judgement = judge(evidence, progress)
    ;[progress, state] = [judgement.progress, judgement.verdict.state]
  }
  return state
}

const at = (read: number, began: number): Poll => [read, read, began]

it('fails health checks that follow one another on the timeout', () => {
  expect(verdictAfter([at(20, 10), at(80, 70), at(140, 130)])).toBe('failed')
})

it('fails a lasting retry whose failure was too brief to reach ARM', () => {
  const polls = [at(20, 10), at(110, 100), at(180, 100)]
  expect(verdictAfter(polls, { retryIntervalInSeconds: 30 })).toBe('failed')
  expect(verdictAfter(polls.slice(0, 2), { retryIntervalInSeconds: 30 })).toBe('waiting')
  expect(verdictAfter(polls)).toBe('waiting')
})

it('does not fail routine re-checks that sparse polls happen to catch', () => {
  expect(verdictAfter([at(20, 10), at(200, 170), at(800, 770)])).toBe('waiting')
  expect(verdictAfter([at(20, 10), at(80, 70), at(140, 130)], { syncIntervalInSeconds: 60 })).toBe(
    'waiting',
  )
  const likeRetries = [at(20, 10), at(110, 100), at(200, 190)]
  expect(verdictAfter(likeRetries, { syncIntervalInSeconds: 90, retryIntervalInSeconds: 30 })).toBe(
    'waiting',
  )
})

it('does not count the time that a read queued for quota as time in a check', () => {
  expect(verdictAfter([at(20, 10), [30, 90, 70], at(100, 70)])).toBe('waiting')
  expect(verdictAfter([at(20, 10), [30, 90, 70], at(160, 70)])).toBe('failed')
})
