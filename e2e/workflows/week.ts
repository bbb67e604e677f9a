import { stringify } from 'yaml'
import { playWeek } from '../../__tests__/releases/week.js'
import type { Inputs, StepResult } from '../../sandbox/runner/step.js'
import { ACTION } from './caller.js'
import { setUp } from './shop.js'
import type { Stage } from './stage.js'

/** The week of releases, with each step a call of deploy.yml or operate.yml. */
export async function* week(stage: Stage): AsyncGenerator<string> {
  const { testing, production, running } = setUp(stage, (config) =>
    config.replace('substitute:\n', '$&      TAG: ${vars.TAG}\n'),
  )
  const { git, files } = stage
  const path = 'deploy/base/deployment.yaml'
  git.commit({ files: { [path]: files[path]?.replace(/COMMIT_SHA:=\w+/, 'TAG') ?? '' } })

  async function run(inputs: Inputs): Promise<StepResult> {
    const called = inputs.command ? 'operate' : 'deploy'
    const uses = `${ACTION.repository}/.github/workflows/${called}.yml@${ACTION.ref}`
    files['workflows/step.yml'] = stringify({ on: 'push', jobs: { step: { uses, with: inputs } } })
    const { statuses } = await stage.run('step.yml')
    const { log } = stage
    const outputs = [...log.matchAll(/::set-output:: ([\w-]+)=(.*)/g)].map(([, ...pair]) => pair)
    const error = log.match(/::error.*/g)?.join('\n') ?? ''
    const summary = stage.read('summary.md')
    return {
      status: statuses.at(-1),
      outputs: Object.fromEntries(outputs),
      log,
      error,
      summary,
    } as StepResult
  }

  yield 'releases, promotions, a rollback with no commit, a refused merge and the fix'
  await playWeek({
    run,
    push: (message) => git.commit({ files: { 'notes.txt': message }, message }),
    tagIn: async (environment) => running(environment === 'staging' ? testing : production, 'shop'),
  })
}
