import { SECOND } from '../../src/core/clock.js'
import { MAX_STATUS_LAG, OVERDUE_MARGIN } from '../../src/kinds/flux/verdict/timing.js'
import { app, APP_PATH } from './app.js'
import { accepted, type Arm, base64, type Condition, describe } from './arm.js'
import type { Branch } from './branch.js'
import type { Outcome } from './findings.js'
import type { Stage } from './stage.js'

/** So long that no routine run can be taken for a run that a write caused. */
const QUIET_SECONDS = 3600
const ROUTINE_SECONDS = 60
const TIMEOUT_SECONDS = 120

/** What every deployment rests on, tested on a running configuration and without the action. */
export class Foundations {
  readonly #name: string
  readonly #path: string

  constructor(
    private readonly stage: Stage,
    private readonly arm: Arm,
    private readonly branch: Branch,
  ) {
    this.#name = `${stage.name}-base`
    this.#path = `fluxConfigurations/${this.#name}`
  }

  /** The branch moves on first, so that the revision shows which of the two Flux follows. */
  async branchBesideCommit(): Promise<Outcome> {
    const { arm, branch } = this
    const commit = await branch.commit('Add the app', app(0))
    await branch.commit('Move the branch past the pin', app(1))
    const answer = await arm.send('PUT', this.#path, this.#spec({ branch: branch.name, commit }))
    const isRefused = answer.status === 400
    // A commit alone tells a refusal of the pair from any other, and lets the next claims be checked.
    if (isRefused) await arm.write('PUT', this.#path, this.#spec({ commit }))
    else await arm.until('The operation', () => arm.hasSucceeded(accepted(answer)))
    let ready: Condition = {}
    await arm
      .until('Its first run', async () => (ready = await this.#ready()).status === 'True')
      .catch((error: Error) => {
        throw new Error(`${error.message} ARM shows: ${ready.message ?? 'no status'}`)
      })
    if (isRefused) return { holds: false, seen: describe(answer) }
    return { holds: ready.message?.endsWith(commit) === true, seen: `${ready.message}` }
  }

  /** The action moves a timeout by a second when it needs Flux to run again. */
  async nudge(): Promise<Outcome> {
    // A first run that had to wait for its source leaves a retry behind, which also gives a stamp.
    await this.stage.sleep(OVERDUE_MARGIN)
    const [stamp] = await this.#runsAfter({ timeoutInSeconds: TIMEOUT_SECONDS + 1 }, 1, 0)
    return stamp
      ? { holds: true, seen: `Ready has the new stamp ${stamp}` }
      : { holds: false, seen: 'Ready kept its stamp' }
  }

  /** The new interval causes one run itself, so only the stamps after the first are routine. */
  async routineStamps(): Promise<Outcome> {
    const patch = { syncIntervalInSeconds: ROUTINE_SECONDS }
    const stamps = await this.#runsAfter(patch, 3, 4 * ROUTINE_SECONDS * SECOND)
    const seen = `with an interval of ${ROUTINE_SECONDS} s, the new stamps were [${stamps.join(', ')}]`
    return { holds: stamps.length > 1, seen }
  }

  /** Changes the kustomization, and gives the stamps of up to `count` healthy runs that follow. */
  async #runsAfter(change: object, count: number, span: number): Promise<string[]> {
    const { stage, arm } = this
    const before = await this.#ready()
    if (before.status !== 'True') throw new Error('The configuration is not Ready.')
    await arm.write('PATCH', this.#path, { kustomizations: { app: change } })
    const limit = stage.now() + span + MAX_STATUS_LAG + OVERDUE_MARGIN
    const stamps = new Set([before.lastTransitionTime ?? ''])
    await arm.until('A run', async () => {
      const { status, lastTransitionTime = '' } = await this.#ready()
      if (status === 'True') stamps.add(lastTransitionTime)
      return stamps.size > count || stage.now() > limit
    })
    return [...stamps].slice(1)
  }

  #ready(): Promise<Condition> {
    return this.arm.ready(this.#name, 'Kustomization')
  }

  #spec(repositoryRef: object): object {
    const token = this.stage.env.FLUX_READ_TOKEN?.trim()
    return {
      scope: 'namespace',
      namespace: this.#name,
      sourceKind: 'GitRepository',
      gitRepository: { url: this.branch.url, repositoryRef, ...(token && { httpsUser: 'git' }) },
      kustomizations: {
        app: {
          path: APP_PATH,
          prune: true,
          timeoutInSeconds: TIMEOUT_SECONDS,
          syncIntervalInSeconds: QUIET_SECONDS,
          postBuild: { substitute: { NAMESPACE: this.#name, GREETING: 'hello' } },
        },
      },
      ...(token && { configurationProtectedSettings: { httpsKey: base64(token) } }),
    }
  }
}
