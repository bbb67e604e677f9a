import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { APP_PATH } from '../../support/world.js'
import { createLaptop } from './support.js'

it('runs each command of the runbook as it is written, in order', async () => {
  const { world, clone, run, runningRevision } = await createLaptop()
  world.push({ 'README.md': 'a bad release' })
  await world.run({ name: 'shop', path: APP_PATH, substitute: 'TAG=2.4.0' })
  await clone()

  const lines = readFileSync('docs/runbook.md', 'utf8').match(/(?<=^azure-gitops ).+/gm) ?? []
  expect(lines.length).toBeGreaterThan(4)
  for (const line of lines) {
    const typed = line
      .replace(' --cluster-id "$CLUSTER"', '')
      .replace('1a2b3c4', world.firstCommit.slice(0, 7))
    const pace = /^(status|export)/.test(typed) ? [] : ['--poll-interval', '1m']
    const { exitCode, shown } = await run([...typed.split(' '), ...pace])
    expect(exitCode, `${line}\n${shown}`).toBe(0)
  }
  const { suspend, kustomizations } = world.cluster.flux('shop')!
  expect([runningRevision(), suspend]).toEqual([world.firstCommit, true])
  expect(kustomizations.app?.postBuild?.substitute).toEqual({ TAG: '2.3.0' })
})
