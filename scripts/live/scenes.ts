import assert from 'node:assert/strict'
import { fileURLToPath } from 'node:url'
import { type Inputs, runBundle } from '../run-bundle.js'
import type { Arm } from './arm.js'
import { APP_PATH, type Branch } from './branch.js'
import { fluxExtensions } from './clean-up.js'
import type { Outcome } from './findings.js'
import type { Stage } from './stage.js'

type Step = Awaited<ReturnType<typeof runBundle>>

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const BROKEN = 'kind: ConfigMap\nmetadata: [\n'

/** A ConfigMap needs no image, no quota and no network. */
function app(version: number): string {
  return [
    'apiVersion: v1',
    'kind: ConfigMap',
    'metadata:\n  name: live-check\n  namespace: ${NAMESPACE}',
    `data:\n  version: v${version}\n  greeting: \${GREETING}\n`,
  ].join('\n')
}

/** The life of one configuration, through the real bundle. A scene throws if it ends otherwise. */
export class Scenes {
  #commit = ''

  constructor(
    private readonly stage: Stage,
    private readonly arm: Arm,
    private readonly branch: Branch,
  ) {}

  async create(): Promise<Outcome> {
    // Under the check's own name, so that the clean-up knows whose it is.
    const extension = (await fluxExtensions(this.arm)).length === 0 && {
      'extension-name': this.stage.name,
      'extension-type': 'microsoft.flux',
    }
    await this.branch.create()
    this.#commit = await this.branch.commit('Add the app', app(1))
    return this.#expectReady(this.stage.name, await this.#apply('hello', { ...extension }), true)
  }

  async repeat(): Promise<Outcome> {
    const modifiedAt = async (): Promise<string> =>
      (await this.arm.get(`fluxConfigurations/${this.stage.name}`)).systemData?.lastModifiedAt
    const before = await modifiedAt()
    const step = await this.#apply('hello', { 'resend-secrets': 'false' })
    assert.equal(await modifiedAt(), before, 'The repeat wrote to the configuration.')
    return this.#expectReady(this.stage.name, step, false)
  }

  async newVariable(): Promise<Outcome> {
    const before = await this.#ready(this.stage.name)
    const outcome = await this.#expectReady(this.stage.name, await this.#apply('goodbye'), true)
    const after = await this.#ready(this.stage.name)
    assert.notEqual(after.lastTransitionTime, before.lastTransitionTime, 'Flux has not run again.')
    return outcome
  }

  async brokenCommit(): Promise<Outcome> {
    this.#commit = await this.branch.commit('Break the app', BROKEN)
    const { isGreen, outputs } = await this.#apply('goodbye')
    const seen = `${outputs.status}: ${outputs['error-message']}`
    assert.ok(
      !isGreen && outputs.status === 'failed' && /BuildFailed|build failed/.test(seen),
      seen,
    )
    return { holds: true, seen }
  }

  async fix(): Promise<Outcome> {
    this.#commit = await this.branch.commit('Mend the app', app(2))
    return this.#expectReady(this.stage.name, await this.#apply('goodbye'), true)
  }

  async preview(): Promise<Outcome> {
    const number = await this.branch.openPullRequest()
    if (!number) return { seen: 'This repository does not let workflows open pull requests.' }
    const name = `${this.stage.name}-pr-${number}`
    const inputs = {
      command: 'preview',
      'pull-request': String(number),
      substitute: 'NAMESPACE=${preview.name}',
    }
    await this.#expectReady(name, await this.#apply('hello', inputs), true)
    await this.branch.closePullRequest(number)
    await this.#expectDeleted(name, await this.#apply('hello', inputs))
    return { holds: true, seen: `${name} was ready, then deleted` }
  }

  async delete(): Promise<Outcome> {
    await this.#expectDeleted(this.stage.name, await this.#run({ command: 'delete' }))
    return { holds: true, seen: 'deleted' }
  }

  #apply(greeting: string, inputs: Inputs = {}): Promise<Step> {
    const { name, env } = this.stage
    return this.#run({
      scope: 'namespace',
      path: APP_PATH,
      prune: 'true',
      substitute: `NAMESPACE=${name}\nGREETING=${greeting}`,
      'https-key': env.FLUX_READ_TOKEN,
      ...inputs,
    })
  }

  /** As a push to the check's branch would run it. */
  #run(inputs: Inputs): Promise<Step> {
    const { stage } = this
    return runBundle({
      action: ROOT,
      env: { ...stage.env, GITHUB_REF: `refs/heads/${this.branch.name}`, GITHUB_SHA: this.#commit },
      inputs: { ...stage.inputs, name: stage.name, ...inputs },
      print: stage.print,
    })
  }

  async #ready(name: string): Promise<{ message?: string; lastTransitionTime?: string }> {
    const { statuses } = (await this.arm.get(`fluxConfigurations/${name}`)).properties
    const app = statuses?.find((status: { name: string }) => status?.name === `${name}-app`)
    return app?.statusConditions?.find(({ type }: { type: string }) => type === 'Ready') ?? {}
  }

  async #expectReady(name: string, step: Step, isChange: boolean): Promise<Outcome> {
    const { status, changed, 'applied-revision': revision } = step.outputs
    const seen = `${status}, changed=${changed}, revision ${revision || 'unknown'}`
    const isExpected = status === 'ready' && changed === `${isChange}` && revision === this.#commit
    assert.ok(step.isGreen && isExpected, `${seen}. ${step.outputs['error-message']}`)
    const { message = 'nothing' } = await this.#ready(name)
    assert.ok(message.endsWith(this.#commit), `The step was green, and ARM shows ${message}`)
    return { holds: true, seen }
  }

  async #expectDeleted(name: string, { isGreen, outputs }: Step): Promise<void> {
    const { status } = await this.arm.send('GET', `fluxConfigurations/${name}`)
    const seen = `The step ended ${outputs.status}, and a read of ${name} gives ${status}.`
    assert.ok(isGreen && outputs.status === 'deleted' && status === 404, seen)
  }
}
