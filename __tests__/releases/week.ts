import assert from 'node:assert/strict'
import type { Inputs, StepResult } from '../../sandbox/runner/step.js'

export const ENVIRONMENTS = ['staging', 'production'] as const

export type Environment = (typeof ENVIRONMENTS)[number]

/** Where the week is played: on the sandbox, or on real Flux. The image's tag is `${TAG}`. */
export interface WeekStage {
  /** Commits to `main`, and gives the commit. */
  push(message: string): string
  /** One step, in a checkout whose `azure-gitops.yml` has both environments. */
  run(inputs: Inputs): Promise<StepResult>
  /** Of the image that the cluster really runs. */
  tagIn(environment: Environment): Promise<string | undefined>
}

/** Three releases, a promotion, a bad release, a rollback with a hold, a refused merge, and the fix. */
export async function playWeek({ push, run, tagIn }: WeekStage): Promise<void> {
  async function step(inputs: Inputs, status: string, tags: (string | undefined)[]) {
    const result = await run(inputs)
    assert.equal(result.status, status, result.log + result.error)
    assert.deepEqual(await Promise.all(ENVIRONMENTS.map(tagIn)), tags)
    return result
  }
  const release = (tag: string): Inputs => ({ environment: 'staging', variables: `TAG=${tag}` })
  const production = { environment: 'production' }
  const promotion = { ...production, from: 'staging' }

  push('Open the shop')
  await step(release('1.0.0'), 'ready', ['1.0.0', undefined])
  const good = push('Add the cart')
  await step(release('1.1.0'), 'ready', ['1.1.0', undefined])
  // The same commit, built again.
  await step(release('1.1.1'), 'ready', ['1.1.1', undefined])
  push('Not released yet')
  const promoted = await step(promotion, 'ready', ['1.1.1', '1.1.1'])
  assert.equal(promoted.outputs['applied-revision'], good)

  // Its pods are healthy, and its prices are wrong.
  push('Round the prices')
  await step(release('1.2.0'), 'ready', ['1.2.0', '1.1.1'])
  await step(promotion, 'ready', ['1.2.0', '1.2.0'])
  const history = await step({ ...production, command: 'history' }, 'listed', ['1.2.0', '1.2.0'])
  assert.match(
    history.summary,
    /runs.*Round the prices.*TAG=1\.2\.0.*\n.*Add the cart.*TAG=1\.1\.1/,
  )

  const rollback = { ...production, command: 'rollback', hold: true, reason: 'Wrong prices' }
  const back = await step(rollback, 'ready', ['1.2.0', '1.1.1'])
  assert.equal(back.outputs['applied-revision'], good)

  push('Change the footer')
  await step(release('1.2.1'), 'ready', ['1.2.1', '1.1.1'])
  const refused = await step(promotion, 'failed', ['1.2.1', '1.1.1'])
  assert.match(refused.error, /Suspended.*It was held by \S+ on .*"Wrong prices"/)

  const commit = push('Mend the prices')
  await step(release('1.2.2'), 'ready', ['1.2.2', '1.1.1'])
  const resume = { ...production, command: 'resume', commit, substitute: 'TAG=1.2.2' }
  await step(resume, 'ready', ['1.2.2', '1.2.2'])
  const status = await step({ ...production, command: 'status' }, 'listed', ['1.2.2', '1.2.2'])
  assert.match(status.summary, /Mend the prices.*TAG=1\.2\.2.*deployed by/)
  assert.doesNotMatch(status.summary, /held|no record explains/)
}
