import pLimit from 'p-limit'
import type { Cluster } from '../sandbox/arm/arm.js'
import { printTable } from './measure.js'
import { APP, SCENARIOS, type Release, type Scenario } from './scenarios.js'
import { propertiesOf, urlOf, type Deployment, type Stage, type Tool } from './stage.js'

/** Long enough for the first release to settle, and shorter than the time between fetches. */
const HEAD_START_MS = 9000
const SCENARIOS_AT_ONCE = 3

type Outcome = 'right' | 'false green' | 'false red' | 'green too early'

function judge(isGreen: boolean, works: boolean, ranAtTheEnd: boolean): Outcome {
  if (!isGreen) return works ? 'false red' : 'right'
  if (!works) return 'false green'
  return ranAtTheEnd ? 'right' : 'green too early'
}

function runs(cluster: Cluster, { commit }: Deployment, at: number): boolean {
  const { isHealthy, revision } = cluster.agent.truth('shop', at)
  return isHealthy && revision === commit
}

async function play(stage: Stage, tools: Tool[], scenario: Scenario) {
  const { name, works, followsBranch, before, after } = scenario
  const repository = `contoso/scenario-${SCENARIOS.indexOf(scenario)}`
  const git = stage.sandbox.sources.git(urlOf(repository))
  let commit = ''
  const publish = ({ files, kustomizations = { app: { path: APP } } }: Release): Deployment => {
    if (files) commit = git.commit({ files })
    return { repository, commit, followsBranch, kustomizations }
  }
  const lanes = stage.inThePast(HEAD_START_MS, () => {
    const properties = before && propertiesOf(publish(before))
    return tools.map((tool) => {
      const cluster = stage.addCluster()
      if (properties) cluster.putFlux('shop', properties)
      return { tool, cluster }
    })
  })
  const deployment = publish(after)

  return Promise.all(
    lanes.map(async ({ tool, cluster }) => {
      const { exitCode, output, ms } = await tool.deploy(cluster, deployment)
      const ranAtTheEnd = runs(cluster, deployment, Date.now())
      // A tool that crashed before its write must not pass for one that saw the failure.
      if (!cluster.flux('shop') || runs(cluster, deployment, Date.now() + 120_000) !== works) {
        throw new Error(`"${name}" did not go as scripted for ${tool.name}:\n${output}`)
      }
      return { outcome: judge(exitCode === 0, works, ranAtTheEnd), seconds: Math.round(ms / 1000) }
    }),
  )
}

/** Holds each tool's exit code against what its cluster really does. */
export async function benchVerdicts(stage: Stage, tools: Tool[]): Promise<void> {
  const played = await pLimit(SCENARIOS_AT_ONCE).map(SCENARIOS, async (scenario) => ({
    ...scenario,
    results: await play(stage, tools, scenario),
  }))
  const total = (label: string, wanted: Outcome, works: boolean): string[] => {
    const among = played.filter((scenario) => scenario.works === works)
    const count = (index: number): number =>
      among.filter(({ results }) => results[index]?.outcome === wanted).length
    return [`**${label}**`, ...tools.map((_, index) => `${count(index)} of ${among.length}`)]
  }
  printTable('Verdicts', [
    ['', ...tools.map(({ name }) => name)],
    ...played.map(({ name, results }) => [
      name,
      ...results.map(({ outcome, seconds }) => `${outcome} (${seconds} s)`),
    ]),
    total('Green on a broken deployment', 'false green', false),
    total('Red on a sound one', 'false red', true),
    total('Green before a sound one ran', 'green too early', true),
  ])
}
