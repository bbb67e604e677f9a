import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { healthyApp, unhealthyApp } from '../../sandbox/sources/manifests.js'
import { createLaptop } from '../hosts/terminal/support.js'
import { MINUTE, STEP } from '../kinds/helpers.js'
import { APP_PATH, REPOSITORY_URL, type World } from '../support/world.js'

const ON_SCREEN = { columns: 200, env: { TERM: 'dumb' } }
const SLOW = ['--poll-interval', '1m']
const files = healthyApp(APP_PATH, { image: 'registry.example/app:${COLOUR:=red}' })

async function deployed() {
  const laptop = await createLaptop({ files })
  await laptop.world.run({ ...STEP, 'poll-interval': '1m' })
  laptop.world.advance(30 * MINUTE)
  return laptop
}

/** Long enough that only another run can show whether the cluster is still there. */
function fallSilent(world: World) {
  world.cluster.agent.stop(world.now())
  world.advance(120 * MINUTE)
}

describe('a request for another run, in a step that changes nothing', () => {
  it('is asked about, and reported as a change', async () => {
    const { world, run } = await deployed()
    fallSilent(world)
    const apply = ['apply', '--name', 'shop', '--json', ...SLOW]

    const declined = await run(apply, { ...ON_SCREEN, answer: () => 'n' })
    expect(declined.stderr).toMatch(/kustomizations\.app\.timeoutInSeconds[^]*Go on/)
    expect([declined.writes, JSON.parse(declined.stdout).changed]).toEqual([[], false])

    const approved = await run(apply, { ...ON_SCREEN, answer: () => 'y' })
    expect([approved.writes.length, JSON.parse(approved.stdout).changed]).toEqual([1, true])
  })
})

describe.each([false, true])('a cancelled rollback with a hold (suspended: %s)', (wasSuspended) => {
  it('tells what it sent, and that nothing is held', async () => {
    const { world, run } = await deployed()
    world.push({ 'README.md': 'bad' })
    await world.run({ ...STEP, 'poll-interval': '1m' })
    if (wasSuspended) await world.run({ name: 'shop', command: 'suspend' })
    const args = ['rollback', '--name', 'shop', '--commit', world.firstCommit, '--hold', '--json']
    const { stdout } = await run(args, { cancelAfterMs: 5000 })

    expect(world.cluster.flux('shop')?.suspend).toBe(false)
    expect(JSON.parse(stdout).status).toBe('cancelled')
    expect(stdout).toContain('It is not held')
    const suspend = /"path": ?"suspend",\s*"before": ?(\w+),\s*"after": ?(\w+)/.exec(stdout)
    expect(suspend?.slice(1)).toEqual(wasSuspended ? ['true', 'false'] : undefined)
  })
})

const EVENTS = {
  nothing: () => {},
  push: (world: World) => world.push({ 'README.md': String(world.now()) }),
  break: (world: World) => world.push(unhealthyApp(APP_PATH)),
  silence: fallSilent,
  suspension: (world: World) => world.cluster.patchFlux('shop', { suspend: true }),
}
const COMMANDS = {
  same: () => ['apply', '--name', 'shop'],
  head: (world: World) => [
    ...['apply', '--name', 'shop', '--path', APP_PATH, '--url', REPOSITORY_URL, '--rollback'],
    ...['--commit', world.repository.resolve('main')!],
  ],
  variable: () => ['apply', '--name', 'shop', '--substitute', 'COLOUR=blue'],
  secret: () => ['apply', '--name', 'shop', '--substitute-secrets-file', 'secrets.env'],
  extension: () => ['apply', '--extension-name', 'dapr', '--extension-type', 'Microsoft.Dapr'],
  plan: () => ['plan', '--name', 'shop', '--substitute', 'COLOUR=green'],
  wait: () => ['wait', '--name', 'shop'],
  suspend: () => ['suspend', '--name', 'shop'],
  resume: () => ['resume', '--name', 'shop'],
  hold: (world: World) => ['rollback', '--name', 'shop', '--commit', world.firstCommit, '--hold'],
  delete: () => ['delete', '--name', 'shop'],
}

/** The values that a PATCH would change, by their dotted paths. */
function changedPaths(body: unknown, live: unknown, path = ''): string[] {
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    return JSON.stringify(body ?? null) === JSON.stringify(live ?? null) ? [] : [path.slice(1)]
  }
  return Object.entries(body).flatMap(([key, value]) =>
    changedPaths(value, live?.[key as never], `${path}.${key}`),
  )
}

it('every write was in a plan that was approved, or is reported as a change', async () => {
  const keys = <T extends object>(table: T) =>
    fc.constantFrom(...(Object.keys(table) as (keyof T)[]))
  const steps = fc.array(fc.tuple(keys(EVENTS), keys(COMMANDS), fc.nat(4)), { minLength: 4 })
  let patches = 0
  const property = fc.asyncProperty(steps, async (drawn) => {
    const { world, run, write } = await deployed()
    write('secrets.env', 'TOKEN=a-made-up-token\n')
    const paths: string[] = []
    world.faults.inject(
      (request, proceed) => {
        paths.push(...changedPaths(request.body.properties, world.cluster.flux('shop')))
        return proceed()
      },
      { method: 'PATCH', path: /fluxConfigurations/ },
    )
    for (const [event, command, consent] of drawn.slice(0, 4)) {
      if (!world.cluster.flux('shop')) return
      EVENTS[event](world)
      paths.length = 0
      let isApproved = false
      const answer = () => {
        isApproved = consent > 0
        return isApproved ? 'y' : 'n'
      }
      const args = [...COMMANDS[command](world), '--json', ...SLOW]
      const { writes, stdout, stderr } = await run(args, { ...ON_SCREEN, answer })
      if (!isApproved) expect(writes).toEqual([])

      const plan = stderr.slice(0, stderr.lastIndexOf('Go on with')).replaceAll('Pin to', 'commit')
      const { changed, status } = JSON.parse(stdout)
      for (const path of paths) {
        const field = path.split('.').at(-1)!
        const isShown = plan.includes(field) || (/timeout/.test(field) && plan.includes('timeout'))
        const isReported = changed && (stdout.includes(path) || status === 'rolled-back')
        // A hold resumes a suspended configuration for the wait, and ends as it began.
        const isHeldAgain = field === 'suspend' && command === 'hold' && status === 'ready'
        expect(isShown || isReported || isHeldAgain, `${command}: ${path}\n${stderr}`).toBe(true)
        patches++
      }
    }
  })
  await fc.assert(property, { seed: 21, numRuns: 20 })
  expect(patches).toBeGreaterThan(20)
})
