import { mkdtemp, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import pLimit from 'p-limit'
import { clusterId, type ClusterRef } from '../core/cluster.js'
import { Failure } from '../core/problem.js'
import { byHost, input } from '../core/wording.js'
import {
  clusterReport,
  type Job,
  outcomeOfError,
  reported,
  type Services,
  type State,
  worstOutcome,
} from '../engine/job.js'
import { armFor, selectClusters } from '../engine/fleet/selection.js'
import type { Intent } from '../engine/intent.js'
import { isFields } from '../kinds/fields.js'
import { CONTENT_KINDS } from '../kinds/table.js'
import { groupBy } from '../report/entries.js'
import { count, firstNames } from '../report/text.js'
import { configFile, type ExportedSection } from './export/file.js'

const MAX_NAMED = 5

interface Reading {
  readonly cluster: ClusterRef
  state: State
  sections?: readonly ExportedSection[]
}

/** Writes what is live as config files: one for each group of clusters that hold the same. */
export function exportConfig(intent: Intent, services: Services): Job {
  const { log, redactor, tempFolder } = services
  const notes: string[] = []
  const excluded = new Map<string, Set<string>>()
  let readings: Reading[] = []
  let exportFile: string | undefined

  function note(text: string): void {
    notes.push(text)
    log.info(text)
  }

  function isElsewhere(url: string): boolean {
    const { run, history } = services
    return run !== undefined && history.repositoryAt(url) !== run.repository
  }

  async function sectionsOn(cluster: ClusterRef): Promise<ExportedSection[]> {
    const arm = armFor(intent, services)
    const lists = await Promise.all(
      CONTENT_KINDS.map(async (kind) => ({
        kind,
        all: await kind.exportFrom(arm, cluster, isElsewhere),
      })),
    )
    // A mistyped cluster also lists nothing, and must not pass for an empty one.
    if (lists.every(({ all }) => all.length === 0) && !(await arm.getCluster(cluster))) {
      throw new Failure({
        object: `Cluster ${cluster.name}`,
        reason: 'ClusterNotFound',
        message: `${clusterId(cluster)} does not exist.`,
        remedy: `Check the subscription, resource group, name and ${input('cluster-type')}.`,
      })
    }
    return lists.map(({ kind, all }) => {
      for (const { name, excludedAs, plansChangeSince } of all) {
        if (excludedAs) excluded.set(excludedAs, (excluded.get(excludedAs) ?? new Set()).add(name))
        else if (plansChangeSince) {
          log.warn({
            object: `${kind.label} ${name} on ${cluster.name}`,
            message: `${plansChangeSince}, so a plan of the exported file will not say "No changes".`,
          })
        }
      }
      const resources = all.filter(({ excludedAs }) => !excludedAs)
      return { kind, resources: resources.sort((a, b) => (a.name < b.name ? -1 : 1)) }
    })
  }

  async function read(reading: Reading): Promise<void> {
    reading.state = 'running'
    try {
      reading.sections = await sectionsOn(reading.cluster)
    } catch (error) {
      reading.state = outcomeOfError(error)
    }
  }

  async function write(group: readonly Reading[], path: string, isFleet: boolean): Promise<void> {
    const clusters = group.map(({ cluster }) => cluster)
    const sections = group[0]?.sections ?? []
    const { text, warnings } = configFile(clusters, sections, redactor)
    await writeFile(path, text)
    for (const warning of warnings) {
      log.warn({ ...warning, object: [basename(path), warning.object].filter(Boolean).join(': ') })
    }
    for (const reading of group) reading.state = { status: 'exported' }
    const held = sections.map(({ kind, resources }) =>
      count(
        resources.length,
        kind.label.replace(/^\w+$/, (word) => word.toLowerCase()),
      ),
    )
    const names = firstNames(clusters, MAX_NAMED, ({ name }) => name)
    // The terminal moves the files, and says where.
    const where = byHost({
      action: ` to ${path}`,
      terminal: isFleet ? ` to ${basename(path)}.` : '.',
    })
    note(`Wrote ${held.join(' and ')} of ${names}${where}`)
  }

  return {
    async run() {
      const { selection, fleet } = intent
      const clusters = await selectClusters(intent, services)
      readings = clusters.map((cluster) => ({ cluster, state: 'pending' }))
      await pLimit(fleet.maxParallel).map(readings, read)
      const readable = readings.filter(({ sections }) => sections)
      const groups = groupBy(readable, fingerprint).sort((a, b) => b.length - a.length)
      // A selection by tags gives a folder even for one cluster, so that the next step can rely on it.
      const isFleet = selection.by === 'tags' || clusters.length > 1
      const folder = await mkdtemp(join(tempFolder, 'export-'))
      for (const [index, group] of groups.entries()) {
        const path = join(folder, isFleet ? `group-${index + 1}.yml` : 'gitops.yml')
        await write(group, path, isFleet)
        exportFile = isFleet ? folder : path
      }
      for (const [what, names] of excluded) {
        note(`Left out ${what}: ${firstNames([...names].sort(), MAX_NAMED)}.`)
      }
      if (intent.configurationNames.length > 0) {
        note('An export holds every resource of the cluster, whichever names the step gives.')
      }
      return worstOutcome(readings.map(({ state }) => state))
    },
    details: () => ({
      notes,
      exportFile,
      clusters: readings.map(({ cluster, state }) => clusterReport(cluster, reported(state))),
    }),
  }
}

/** Equal for equal contents, in whatever order Azure gives the keys. */
function fingerprint({ sections = [] }: Reading): string {
  const contents = sections.map(({ resources }) =>
    resources.map(({ name, entry, comments }) => {
      return [name, entry, comments.map(({ path }) => path.join()).sort()]
    }),
  )
  return JSON.stringify(contents, (_, value: unknown) =>
    isFields(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  )
}
