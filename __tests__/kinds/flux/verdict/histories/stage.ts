import type { AgentTiming } from '../../../../../sandbox/flux/types.js'
import type { Files } from '../../../../../sandbox/sources/server.js'
import { createWorld, SUBSCRIPTION_ID } from '../../../../support/world.js'
import { CHART_REGISTRY, CHART_REPOSITORY, commitLine, type CommitName, NAME } from './commits.js'
import { NEW_CHART, OCI_CHARTS, OLD_CHARTS, placeOf } from './commits.js'
import { diceOf } from './dice.js'
import type { Disturbance, History, Wish } from './history.js'
import { propertiesOf, REGISTRY, tagOf } from './settings.js'

/** A fresh sandbox for a history, and what people other than the action do in it. */
export class Stage {
  readonly world
  readonly revisions
  /** The head of `main`. */
  head: CommitName | undefined
  /** Where it was before the last push. */
  before: string | undefined
  /** What `deploy` last wrote. Terraform would not write the same again. */
  written: string | undefined
  readonly #commits
  readonly #registry
  readonly #filesOf

  constructor(
    private readonly history: History,
    dice: AgentTiming['dice'] = diceOf(history.seed, history.rolls),
  ) {
    const { timing, switches, ref } = history
    const cluster = { subscriptionId: SUBSCRIPTION_ID }
    this.world = createWorld({ timing: { ...timing, dice }, switches, cluster })
    const { sources, repository } = this.world
    this.#registry = ref === 'oci tag' ? sources.oci(REGISTRY) : undefined
    this.#commits = commitLine(repository)
    this.#filesOf = repository.files.bind(repository)
    this.revisions = { ...this.#commits }
    for (const [tag, files] of Object.entries(OCI_CHARTS)) {
      sources.oci(CHART_REGISTRY).push({ tag, files })
    }
    for (const files of OLD_CHARTS) sources.charts(CHART_REPOSITORY).publish({ files })
  }

  /** What the cluster fetches from. The runner can always reach it. */
  get source() {
    return this.#registry ?? this.world.repository
  }

  push(commit: CommitName): void {
    const { repository, sources } = this.world
    const [id, tag] = [this.#commits[commit]!, tagOf(commit)]
    if (!this.head || placeOf(commit) > placeOf(this.head)) {
      this.before = this.head && this.#commits[this.head]
      this.head = commit
    }
    repository.setBranch('main', this.#commits[this.head]!)
    repository.tag(tag, id, { annotated: parseInt(commit) % 2 === 0 })
    if (this.#registry) {
      this.revisions[commit] = this.#registry.push({ tag, files: this.#filesOf(id) })
    }
    if (commit.endsWith('new chart version')) {
      sources.charts(CHART_REPOSITORY).publish({ files: NEW_CHART })
    }
  }

  deploy(wish: Wish): void {
    this.push(wish.commit)
    const properties = propertiesOf(this.history, this.revisions, wish)
    if (this.history.alwaysWrites || JSON.stringify(properties) !== this.written) {
      this.world.cluster.putFlux(NAME, properties)
    }
    this.written = JSON.stringify(properties)
  }

  /** The cluster finds these folders of `commit` as they are in `other`, or empty, under the same revision. */
  swapFolders(folders: string[], commit: CommitName, other: CommitName | undefined): void {
    const isInside = ([path]: [string, string]) => folders.some((one) => path.startsWith(one))
    const real = this.#filesOf(this.#commits[commit]!)
    const swapped = Object.fromEntries([
      ...Object.entries(real).filter((file) => !isInside(file)),
      ...Object.entries(other ? this.#filesOf(this.#commits[other]!) : {}).filter(isInside),
    ])
    const swap = (files: Files) => (files === real ? swapped : files)
    this.world.repository.files = (id) => swap(this.#filesOf(id))
    if (!this.#registry) return
    const pull = this.#registry.pull.bind(this.#registry)
    this.#registry.pull = (...request) => {
      const content = pull(...request)
      return content && { ...content, files: swap(content.files) }
    }
  }

  /** An agent's death is not among these: it must be set ahead. */
  disturb(what: Disturbance): void {
    const { cluster, now } = this.world
    const from = now()
    const until = 'seconds' in what ? from + what.seconds * 1000 : Infinity
    if (what.kind === 'later commit') {
      this.push(what.commit)
      const repositoryRef = { branch: 'main', commit: this.revisions[what.commit] }
      if (this.history.ref !== 'branch' && cluster.flux(NAME)) {
        cluster.patchFlux(NAME, { gitRepository: { repositoryRef } })
      }
    } else if (what.kind === 'overwrite') {
      this.deploy({ ...this.history.step.wish, ...what.change })
    } else if (what.kind === 'git outage') {
      this.source.outage({ from, until })
    } else if (what.kind === 'controller down') {
      cluster.agent.trouble({ kind: 'down', name: what.name, from, until })
    } else if (what.kind !== 'agent dies') {
      cluster.agent.trouble({ kind: what.kind, name: 'app', from, until })
    }
  }
}
