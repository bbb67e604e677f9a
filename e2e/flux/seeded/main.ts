// Plays seeded deployments on real Flux, six for each seed, and counts the wrong answers.
// npx tsx e2e/flux/seeded/main.ts <seeds, such as 1-10> [--gate] [--parallel 40] [--log <file>]
import { appendFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import { chart } from '../manifests.js'
import { playScenes } from '../play.js'
import type { Scene } from '../scene.js'
import { imageOfPart, render } from './app.js'
import { type Deployment, drawHistory } from './draw.js'
import { type Answer, isBroken, judge } from './oracle.js'
import { TOOLS } from './tools.js'

const NO_COMMIT = '0'.repeat(40)

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    gate: { type: 'boolean' },
    parallel: { type: 'string', default: '40' },
    log: { type: 'string' },
  },
})
const seeds = positionals.flatMap((range) => {
  const [first = NaN, last = first] = range.split('-').map(Number)
  if (!(last >= first)) throw new Error(`'${range}' is no range of seeds, such as 1-10.`)
  return Array.from({ length: last - first + 1 }, (_, index) => first + index)
})
if (seeds.length === 0) throw new Error('Give a range of seeds, such as 1-10.')
const tool = TOOLS[values.gate ? 'gate' : 'action']
const counts = {
  deployments: 0,
  broken: 0,
  green: 0,
  'false green': 0,
  'false red': 0,
  'false summary': 0,
}

async function play(scene: Scene, seed: number): Promise<void> {
  const history = drawHistory(seed)
  scene.agent.delays = { delivery: [2000, 15_000], statusLag: [2000, 15_000], seed }
  const published = new Set<number>()
  function publish({ app }: Deployment): void {
    const part = app.parts['chart-repository']
    if (!part || published.has(part.version)) return
    published.add(part.version)
    const image = imageOfPart('chart-repository', part)
    scene.publishChart(chart('', { version: `${part.version}.0.0`, image }))
  }
  const late = history.deployments.filter((one) => one.isPublishedLate)
  const lateVersions = late.map(({ app }) => app.parts['chart-repository']?.version)
  for (const each of history.deployments) {
    if (!lateVersions.includes(each.app.parts['chart-repository']?.version)) publish(each)
  }
  // A cluster that starts all its first installs at once would time some of them out.
  await sleep((seeds.indexOf(seed) % Number(values.parallel)) * 4000)

  let [commit, before, lastFiles] = ['', NO_COMMIT, {}]
  const faults = []
  for (const [index, deployment] of history.deployments.entries()) {
    publish(deployment)
    const { files, kustomizations } = render(deployment.app, scene.name, scene.charts)
    const tag = deployment.isOnlyTagged ? `v${index}` : undefined
    if (!isDeepStrictEqual(files, lastFiles)) {
      before = scene.repository.resolve('main') ?? NO_COMMIT
      const gone = Object.fromEntries(Object.keys(lastFiles).map((path) => [path, null]))
      commit = scene.push({ ...gone, ...files }, { from: commit || null, branch: null })
    }
    if (tag) scene.repository.tag(tag, commit)
    else scene.repository.setBranch('main', commit)
    lastFiles = files

    const startedAt = Date.now()
    const answer: Answer = await tool(scene, history, {
      commit,
      before: tag ? NO_COMMIT : before,
      tag,
      kustomizations,
    })
    const seconds = Math.round((Date.now() - startedAt) / 1000)
    const { wrong, differences } = await judge(scene, deployment, answer)
    counts.deployments += 1
    counts.broken += Number(isBroken(deployment))
    counts.green += Number(answer.isGreen)
    if (wrong) {
      counts[wrong] += 1
      faults.push(
        `Deployment ${index + 1} (${deployment.about.join('; ')}): ${wrong}. ${differences.join('; ')}`,
      )
    }
    if (values.log) {
      const { status, log, error, warnings } = answer.step ?? {}
      const { isFollowed, hasRollback } = history
      const entry = {
        seed,
        number: index + 1,
        isFollowed,
        hasRollback,
        ...deployment,
        isBroken: isBroken(deployment),
      }
      const outcome = {
        isGreen: answer.isGreen,
        status,
        seconds,
        wrong,
        differences,
        error,
        warnings,
        log,
      }
      appendFileSync(values.log, `${JSON.stringify({ ...entry, ...outcome })}\n`)
    }
  }
  if (faults.length > 0) throw new Error(faults.join('\n'))
}

const scenes = seeds.map((seed) => [`seed-${seed}`, (scene: Scene) => play(scene, seed)])
await playScenes(Object.fromEntries(scenes), { parallel: Number(values.parallel) })
console.table(counts)
