// Runs the real dist/index.js against the sandbox, as a workflow would: `npm run demo`.
import { mkdirSync, writeFileSync } from 'node:fs'
import { styleText } from 'node:util'
import { VirtualClock } from '../sandbox/clock.js'
import type { RunEvent } from '../sandbox/runner/event.js'
import { runStep } from '../sandbox/runner/spawn.js'
import type { Inputs } from '../sandbox/runner/step.js'
import { createSandbox } from '../sandbox/sandbox.js'
import { brokenBuild, healthyApp } from '../sandbox/sources/manifests.js'

const REPOSITORY = 'contoso/shop'
const SUMMARIES = 'out/demo-summaries.md'
const COMMENTS = 'out/demo-comments.md'

const clock = new VirtualClock()
const sandbox = createSandbox({
  now: clock.now,
  // A brisk cluster keeps the logs short.
  timing: { extensionInstall: 40_000, delivery: 20_000, statusLag: 10_000 },
})
const repository = sandbox.sources.git(`https://github.com/${REPOSITORY}`)
const cluster = sandbox.arm.addCluster({
  subscriptionId: '5f1b2c3d-0000-4000-8000-00000000c0de',
  resourceGroup: 'shop',
  name: 'shop-prod',
  type: 'managedClusters',
})
const summaries: string[] = []

function app(version: string): Record<string, string> {
  const options = { name: 'shop', image: `registry.example/shop:${version}` }
  return {
    ...healthyApp('deploy/prod', options),
    ...healthyApp('deploy/preview', { ...options, namespace: '${PREVIEW_NAMESPACE}' }),
  }
}

function show(text: string, style?: Parameters<typeof styleText>[0]): void {
  const indented = text.trimEnd().replace(/^/gm, '    ')
  console.log(style ? styleText(style, indented) : indented)
}

async function scene(title: string, expected: string, inputs: Inputs, event?: RunEvent) {
  console.log(styleText('bold', `\n${summaries.length + 1}. ${title}\n`))
  clock.advance(10 * 60_000)
  const step = await runStep(
    sandbox,
    {
      repository: REPOSITORY,
      event,
      inputs: { ...sandbox.signInInputs(), 'cluster-id': cluster.id, ...inputs },
    },
    { clock },
  )
  show(step.log)
  for (const { level, text } of step.annotations) {
    show(`${level}: ${text}`, level === 'error' ? 'red' : 'yellow')
  }
  const outcome = `status=${step.status} changed=${step.outputs.changed} exit code ${step.exitCode}`
  show(`=> ${outcome}`, step.exitCode === 0 ? 'green' : 'red')
  summaries.push(`# ${summaries.length + 1}. ${title}\n\n${step.summary}`)
  if (step.status !== expected) throw new Error(`That step should have ended ${expected}.`)
}

async function deployments(): Promise<void> {
  const inputs = { name: 'shop', path: './deploy/prod' }
  repository.commit({ files: app('1.0.0') })
  await scene('A first deployment, on a cluster without Flux', 'ready', inputs)
  await scene('The same step again: nothing to change', 'ready', inputs)
  repository.commit({ files: brokenBuild('deploy/prod') })
  await scene('A broken commit: Azure accepts it, and the step goes red', 'failed', inputs)
  repository.commit({ files: app('1.0.1') })
  await scene('The fix', 'ready', inputs)
}

/** Gives each text that the pull request's one comment has had. */
async function preview(): Promise<string[]> {
  const inputs = {
    command: 'preview',
    name: 'shop',
    path: './deploy/preview',
    'preview-url': 'https://pr-${pr.number}.shop.example',
  }
  const pullRequest = sandbox.github.pullRequests.of(REPOSITORY).open({ files: app('1.1.0') })
  const onEvent = (action: string): RunEvent => ({ payload: pullRequest.event(action) })
  await scene(
    'A pull request opens, and gets its own environment',
    'ready',
    inputs,
    onEvent('opened'),
  )
  console.log(styleText('bold', '\n    Its comment:\n'))
  show(pullRequest.comments[0]?.body ?? '', 'cyan')
  pullRequest.push(app('1.1.1'))
  await scene('A push to it updates the environment', 'ready', inputs, onEvent('synchronize'))
  pullRequest.close({ deleteBranch: true })
  await scene('It closes, and the environment goes', 'deleted', inputs, onEvent('closed'))
  return pullRequest.comments.flatMap(({ versions }) => versions)
}

console.log('The bundled action, against a local stand-in for Azure and GitHub.')
console.log('Waits are skipped: the times in the logs are those of the simulated cluster.')
await sandbox.listen()
await deployments()
const comments = await preview()
await sandbox.dispose()

mkdirSync('out', { recursive: true })
writeFileSync(SUMMARIES, summaries.join('\n\n'))
writeFileSync(COMMENTS, comments.join('\n\n---\n\n'))
console.log(`\nThe job summaries are in ${SUMMARIES}, and the comment's versions in ${COMMENTS}.`)
