import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { fileURLToPath } from 'node:url'
import { type Inputs, runBundle } from '../run-bundle.js'
import {
  app,
  APP_PATH,
  BROKEN_APP,
  HELM_APP,
  RELEASE_PATH,
  SECRET_APP,
  SECRET_PATH,
} from './app.js'
import type { Arm, Condition } from './arm.js'
import type { Branch } from './branch.js'
import { fluxExtensions } from './clean-up.js'
import type { Outcome } from './findings.js'
import type { Stage } from './stage.js'

type Step = Awaited<ReturnType<typeof runBundle>>

const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** The life of one configuration, through the real bundle. A scene throws if it ends otherwise. */
export class Scenes {
  #commit = ''

  constructor(
    private readonly stage: Stage,
    private readonly arm: Arm,
    private readonly branch: Branch,
  ) {}

  async installFlux(): Promise<Outcome> {
    if ((await fluxExtensions(this.arm)).length > 0) return { holds: true, seen: 'it was there' }
    // Under the check's own name, so that the clean-up knows whose it is.
    const { isGreen, outputs } = await this.#run({
      name: undefined,
      'extension-name': this.stage.name,
      'extension-type': 'microsoft.flux',
    })
    assert.ok(isGreen, `${outputs.status}: ${outputs['error-message']}`)
    assert.deepEqual(await fluxExtensions(this.arm), [this.stage.name], 'ARM does not list it.')
    return { holds: true, seen: 'the action installed it' }
  }

  async create(): Promise<Outcome> {
    this.#commit = await this.branch.commit('Release the app', app(2))
    return this.#expectReady(this.stage.name, await this.#apply('hello'), true)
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
    this.#commit = await this.branch.commit('Break the app', BROKEN_APP)
    const { isGreen, outputs } = await this.#apply('goodbye')
    const seen = `${outputs.status}: ${outputs['error-message']}`
    assert.ok(
      !isGreen && outputs.status === 'failed' && /BuildFailed|build failed/.test(seen),
      seen,
    )
    return { holds: true, seen }
  }

  async fix(): Promise<Outcome> {
    this.#commit = await this.branch.commit('Mend the app', app(3))
    return this.#expectReady(this.stage.name, await this.#apply('goodbye'), true)
  }

  async preview(): Promise<Outcome> {
    this.#commit = await this.branch.commit('Add a Helm release', HELM_APP)
    const number = await this.branch.openPullRequest()
    if (!number) return { seen: 'This repository does not let workflows open pull requests.' }
    const name = `${this.stage.name}-pr-${number}`
    const inputs = {
      command: 'preview',
      'pull-request': String(number),
      path: RELEASE_PATH,
      substitute: 'NAMESPACE=${preview.name}',
    }
    await this.#expectReady(name, await this.#apply('hello', inputs), true)
    const { status, message = 'no release' } = await this.arm.ready(name, 'HelmRelease')
    assert.ok(status === 'True', `The step was green, and ARM shows ${message}`)
    await this.branch.closePullRequest(number)
    await this.#expectDeleted(name, await this.#apply('hello', inputs))
    return { holds: true, seen: `${message}. Then ${name} was deleted` }
  }

  /** Azure is thought to keep protected settings in a Secret. This needs its name, keys and values. */
  async secretVariable(): Promise<Outcome> {
    this.#commit = await this.branch.commit('Add an app that needs a secret', SECRET_APP)
    const name = `${this.stage.name}-secret`
    const secret = `${name}-protected-parameters`
    const step = await this.#apply('hello', {
      name,
      path: SECRET_PATH,
      substitute: `NAMESPACE=${name}`,
      'substitute-secrets': `SECRET_WORD=word${randomBytes(6).toString('hex')}`,
    })
    await this.#expectReady(name, step, true)
    return { holds: true, seen: `a ConfigMap got its name from the Secret ${secret}` }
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
    const commit = this.#commit || stage.env.GITHUB_SHA
    return runBundle({
      action: ROOT,
      env: { ...stage.env, GITHUB_REF: `refs/heads/${this.branch.name}`, GITHUB_SHA: commit },
      inputs: { ...stage.inputs, name: stage.name, ...inputs },
      print: stage.print,
    })
  }

  #ready(name: string): Promise<Condition> {
    return this.arm.ready(name, 'Kustomization')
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
