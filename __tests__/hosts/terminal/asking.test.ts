import { describe, expect, it } from 'vitest'
import { REPOSITORY_URL, SUBSCRIPTION_ID } from '../../support/world.js'
import { createLaptop, FOLLOWING } from './support.js'

const DAPR = ['--extension-name', 'dapr', '--extension-type', 'Microsoft.Dapr']
const ON_SCREEN = { columns: 100, env: { TERM: 'dumb' } }
const unasked = () => expect.unreachable('There was a question.')

describe('on a terminal', () => {
  it('shows the plan, and writes only after a yes', async () => {
    const { world, run, runningRevision } = await createLaptop()
    for (const typed of ['', 'n', 'yes please not', undefined]) {
      const declined = await run(['apply', ...DAPR, '--json'], {
        ...ON_SCREEN,
        answer: () => typed,
      })
      expect(declined.stderr).toMatch(/Create Extension dapr[^]*Go on with this apply\? \[y\/N\]/)
      expect(JSON.parse(declined.stdout)).toMatchObject({ status: 'cancelled', changed: false })
      expect([declined.exitCode, declined.writes]).toEqual([1, []])
    }
    const { exitCode } = await run(['apply', ...FOLLOWING], { ...ON_SCREEN, answer: () => ' Y' })
    expect([exitCode, runningRevision()]).toEqual([0, world.firstCommit])
  })

  it('cuts nothing from a long plan', async () => {
    const { run } = await createLaptop()
    const settings = Array.from({ length: 350 }, (_, index) => `key${index}=a`).join('\n')
    const args = ['apply', ...DAPR, '--extension-settings', settings]
    const { stderr } = await run(args, { ...ON_SCREEN, answer: () => 'n' })
    expect(stderr.match(/\+ configurationSettings\.key/g)).toHaveLength(350)
  })

  it('asks before every command that writes, and then does all of it', async () => {
    const { world, run, runningRevision } = await createLaptop({ flux: false })
    const later = world.push({ 'README.md': 'later' })
    const steps = [
      ['apply', ...FOLLOWING, '--commit', later],
      ['suspend', '--name', 'shop'],
      ['resume', '--name', 'shop'],
      ['apply', ...FOLLOWING, '--commit', later, '--namespace', 'other', '--allow-destroy', 'shop'],
      ['rollback', '--name', 'shop', '--commit', world.firstCommit, '--hold'],
      ['delete', '--name', 'shop'],
    ]
    for (const args of steps) {
      if (args[0] === 'delete') expect(runningRevision()).toBe(world.firstCommit)
      const start = world.requests.length
      const writtenBefore: unknown[] = []
      const answer = () => {
        const sent = world.requests.slice(start).filter(({ service }) => service === 'arm')
        writtenBefore.push(sent.filter(({ method }) => method !== 'GET'))
        return 'y'
      }
      const { exitCode, writes, shown } = await run(args, { ...ON_SCREEN, answer })
      expect([exitCode, writtenBefore, writes.length > 0], shown).toEqual([0, [[]], true])
    }
  })

  it('asks once for a fleet, and writes to no cluster that was not in the plan', async () => {
    const { world, run } = await createLaptop({ cluster: { tags: { app: 'shop' } } })
    const address = {
      subscriptionId: SUBSCRIPTION_ID,
      resourceGroup: 'shop',
      tags: { app: 'shop' },
    }
    const add = (name: string) =>
      world.arm.addCluster({ ...address, name, type: 'managedClusters', hasFlux: true })
    const clusters = [world.cluster, add('shop-test')]
    const answer = () => (clusters.push(add('shop-unseen')), 'y')
    const fleet = [
      '--cluster-tags',
      'app=shop',
      '--waves',
      '1,2',
      '--wait-for-reconciliation=false',
    ]
    const { stdout } = await run(['apply', ...DAPR, ...FOLLOWING, ...fleet], {
      ...ON_SCREEN,
      answer,
    })
    expect(stdout).toContain('PlanOutdated')
    const hasDapr = clusters.map((cluster) => cluster.extensionNames().includes('dapr'))
    expect(hasDapr).toEqual([true, true, false])
  })

  it('does not write what the plan did not show', async () => {
    const { world, run } = await createLaptop()
    const settings = (value: string) => ({ 'extension-name': 'dapr', 'extension-settings': value })
    await world.run({ ...settings('a=1\nb=1'), 'extension-type': 'Microsoft.Dapr' })
    let written = 0
    const answer = async () => {
      written = (await world.run(settings('b=urgent'))).writes.length
      return 'y'
    }
    const args = ['apply', ...DAPR, '--extension-settings', 'a=2\nb=1']
    const { exitCode, stdout, writes } = await run(args, { ...ON_SCREEN, answer })
    expect(stdout).toContain('Something has changed since the plan')
    expect([exitCode, writes.length]).toEqual([1, written])
  })

  it('still rolls a failure back, which no plan can show', async () => {
    const { world, run, runningRevision } = await createLaptop()
    const pin = [
      'apply',
      '--name',
      'shop',
      '--path',
      './deploy',
      '--url',
      REPOSITORY_URL,
      '--commit',
    ]
    await run([...pin, world.firstCommit])
    const broken = world.push({ 'deploy/broken.yaml': 'a: [', 'deploy/kustomization.yaml': 'a: [' })
    const { stdout } = await run([...pin, broken, '--rollback'], {
      ...ON_SCREEN,
      answer: () => 'y',
    })
    expect([stdout.includes('Rolled back'), runningRevision()]).toEqual([true, world.firstCommit])
  })

  it('has no question with --yes, with nothing to write, or for a write that would be refused', async () => {
    const { run } = await createLaptop()
    const options = { ...ON_SCREEN, answer: unasked }
    expect((await run(['apply', ...FOLLOWING, '--prune', '-y'], options)).exitCode).toBe(0)
    expect(await run(['apply', ...FOLLOWING], options)).toMatchObject({ exitCode: 0, writes: [] })
    const refused = await run(['apply', ...FOLLOWING, '--namespace', 'other'], options)
    expect(refused.stdout).toContain('--allow-destroy')
    expect([refused.exitCode, refused.writes]).toEqual([1, []])
  })

  it('writes nothing when stdin is a pipe, or after Ctrl-C at the question', async () => {
    const { run } = await createLaptop()
    const piped = await run(['apply', ...DAPR], ON_SCREEN)
    expect([piped.exitCode, piped.writes, piped.shown.includes('--yes')]).toEqual([1, [], true])
    const answer = (cancel: () => void) => new Promise<string>(() => cancel())
    const cancelled = await run(['apply', ...DAPR], { ...ON_SCREEN, answer })
    expect(cancelled.stdout).toContain('Cancelled')
    expect([cancelled.exitCode, cancelled.writes]).toEqual([1, []])
  })
})
