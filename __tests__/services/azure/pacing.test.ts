import { describe, expect, it } from 'vitest'
import { VirtualClock } from '../../../sandbox/clock.js'
import { createSandbox, type SandboxOptions } from '../../../sandbox/sandbox.js'
import { systemClock } from '../../../src/core/clock.js'
import { clusterId } from '../../../src/core/cluster.js'
import { Deadline } from '../../../src/core/deadline.js'
import { Redactor } from '../../../src/core/redactor.js'
import { type Arm, createAzure } from '../../../src/services/azure/azure.js'
import { Transport } from '../../../src/services/http/transport.js'
import { inFakeTime } from '../../support/fake-time.js'
import { httpClientOf } from '../../support/transport.js'

const SUBSCRIPTIONS = ['a', 'b'].map((digit) => `${digit.repeat(8)}-0000-4000-8000-000000000000`)
const API_VERSION = '2024-11-01'

const clusterAt = (index: number, name = 'edge') =>
  ({
    subscriptionId: SUBSCRIPTIONS[index]!,
    resourceGroup: 'stores',
    provider: 'Microsoft.Kubernetes',
    type: 'connectedClusters',
    name,
  }) as const

/** The Azure client alone, against the sandbox's buckets. */
function connect(options: SandboxOptions = {}) {
  const time = new VirtualClock(Date.parse('2026-03-02T08:00:00Z'))
  const sandbox = createSandbox({ ...options, now: time.now })
  for (const index of [0, 1]) sandbox.arm.addCluster(clusterAt(index))
  const { clientId, tenantId, clientSecret } = sandbox.entra
  const clock = systemClock()
  const log = { info() {}, debug() {}, warn() {} }
  const redactor = new Redactor(() => {})
  const azure = createAzure({
    redactor,
    transport: new Transport({ clock, log, httpClient: httpClientOf(sandbox.fetch) }),
    idToken: () => Promise.reject(new Error('A secret needs no assertion.')),
    signIn: {
      ...{ clientId, tenantId, clientSecret: redactor.protect(clientSecret), audience: '' },
      armEndpoint: sandbox.origins.arm,
      authorityHost: sandbox.origins.entra,
      isCustomAuthority: true,
    },
  })
  const sent = () => sandbox.requests.filter(({ service }) => service === 'arm')
  return {
    sandbox,
    sent,
    throttled: () => sent().filter(({ status }) => status === 429).length,
    seconds: () => (sent().at(-1)!.time - sent()[0]!.time) / 1000,
    /** Each piece of work gets a deadline of its own, as each cluster does. */
    all: <T>(count: number, work: (arm: Arm, index: number, deadline: Deadline) => Promise<T>) =>
      inFakeTime(time, () =>
        Promise.all(
          Array.from({ length: count }, (_, index) => {
            const deadline = new Deadline(clock, 120_000)
            return work(azure.within(deadline, log), index, deadline)
          }),
        ),
      ),
  }
}

const read = (arm: Arm, index: number) => arm.getFlux(clusterAt(0), `n${index}`, API_VERSION)
const remove = (arm: Arm, index: number) =>
  arm.write({
    method: 'DELETE',
    id: `${clusterId(clusterAt(0))}/providers/Microsoft.KubernetesConfiguration/extensions/n${index}`,
    apiVersion: API_VERSION,
  })

describe('pacing', () => {
  it.each(['both', 'global-only'] as const)(
    'sends reads in order and as fast as the quota allows, with %s quota headers',
    async (quotaHeaders) => {
      const azure = connect({ latencyMs: 100, switches: { quotaHeaders } })
      await azure.all(500, read)
      expect(azure.throttled()).toBe(0)
      expect(azure.seconds()).toBeLessThan(((500 - 250) / 25) * 1.1)
      const order = azure.sent().map(({ path }) => Number(/\d+$/.exec(path)![0]))
      expect(order).toEqual([...order.keys()])
    },
  )

  it('paces deletes by their own bucket, and does not count queueing against the deadline', async () => {
    const azure = connect()
    const spent = await azure.all(300, async (arm, index, deadline) => {
      await Promise.all([remove(arm, index), index < 200 && read(arm, index)])
      return deadline.elapsedMs
    })
    expect(azure.throttled()).toBe(0)
    expect(azure.seconds()).toBeGreaterThanOrEqual(10)
    expect(azure.seconds()).toBeLessThan(11)
    expect(Math.max(...spent)).toBe(0)
  })

  it('goes faster where the headers allow it', async () => {
    const azure = connect({ latencyMs: 100 })
    azure.sandbox.arm.bucketLimits.reads = { size: 12_000, perSecond: 25 }
    await azure.all(500, read)
    expect(azure.throttled()).toBe(0)
    expect(azure.seconds()).toBeLessThan(1)
  })

  it('goes slower when another job has spent the quota', async () => {
    const azure = connect({ latencyMs: 100 })
    azure.sandbox.arm.spendQuota(SUBSCRIPTIONS[0]!, 'reads', 200)
    await azure.all(1, read)
    await azure.all(200, read)
    expect(azure.throttled()).toBe(0)
  })

  it('stays under 1% throttled when requests arrive unevenly', async () => {
    const azure = connect()
    let count = 0
    azure.sandbox.faults.inject(async (_request, proceed) => {
      await new Promise((resolve) => setTimeout(resolve, (++count * 7919) % 600))
      return proceed()
    })
    await azure.all(600, read)
    expect(azure.throttled()).toBeLessThan(6)
    expect(azure.seconds()).toBeLessThan(((600 - 250) / 25) * 1.2)
  })

  it('counts no refill while its first requests are still on their way', async () => {
    const azure = connect()
    let connected: Promise<unknown> | undefined
    azure.sandbox.faults.inject(
      async (_request, proceed) => {
        await (connected ??= new Promise((resolve) => setTimeout(resolve, 3000)))
        return proceed()
      },
      { service: 'arm' },
    )
    await azure.all(400, read)
    expect(azure.throttled()).toBe(0)
    expect(azure.seconds()).toBeLessThan(3 + ((400 - 250) / 25) * 1.1)
  })

  it('holds the whole subscription after a 429, and no other', async () => {
    const azure = connect()
    azure.sandbox.faults.inject('throttled', { service: 'arm', times: 1 })
    await azure.all(3, async (arm, index, { clock }) => {
      if (index === 0) return read(arm, index)
      await clock.sleep(1000)
      return index === 1 ? remove(arm, index) : arm.getCluster(clusterAt(1))
    })
    const [first, ...later] = azure.sent()
    const delays = later.map(({ path, time }) => [path.split('/')[2], time - first!.time])
    expect(delays).toEqual([
      [SUBSCRIPTIONS[1], 1000],
      [SUBSCRIPTIONS[0], 7000],
      [SUBSCRIPTIONS[0], 7000],
    ])
  })
})

describe('addresses', () => {
  it('encodes every name, and refuses one that would reach the parent', async () => {
    const azure = connect()
    await azure.all(1, async (arm) => {
      const odd = { ...clusterAt(0), resourceGroup: 'a b#?%é' }
      expect(await arm.listFlux(odd, API_VERSION)).toEqual([])
      await arm.write({ method: 'DELETE', id: clusterId(odd), apiVersion: '2024-01-01' })
      await expect(arm.getFlux(clusterAt(0), '..', API_VERSION)).rejects.toThrow('not a name')
      await expect(arm.getCluster(clusterAt(0, '..'))).rejects.toThrow('not a name')
      const id = `${clusterId(clusterAt(0))}/..`
      await expect(arm.write({ method: 'DELETE', id, apiVersion: '1' })).rejects.toThrow(
        'not a name',
      )
    })
    const groups = azure.sent().map(({ path }) => path.split('/')[4])
    expect(groups).toEqual(['a%20b%23%3F%25%C3%A9', 'a%20b%23%3F%25%C3%A9'])
  })
})

describe('Resource Graph', () => {
  async function find(
    azure: ReturnType<typeof connect>,
    tags: Record<string, string>,
    scope: string[] = [],
  ) {
    const [found] = await azure.all(1, (arm) => arm.findClusters(tags, scope))
    return found!.map(({ name }) => name)
  }

  it('pages through all three types within its quota, in the order of ids', async () => {
    const azure = connect()
    const types = ['managedClusters', 'provisionedClusters', 'connectedClusters'] as const
    const names = Array.from({ length: 21 }, (_, index) => `c${10 + index}`)
    for (const [index, name] of [...names.entries()].reverse()) {
      const type = types[Math.floor(index / 7)]!
      azure.sandbox.arm.addCluster({ ...clusterAt(0, name), type, tags: { ring: '1' } })
    }
    azure.sandbox.arm.pageSizes.graph = 1
    expect(await find(azure, { ring: '1' })).toEqual(names)
    expect([azure.sent().length, azure.throttled()]).toEqual([21, 0])
  })

  it('ignores letter case in the name of a tag but not in its value, and keeps to the scope', async () => {
    const azure = connect()
    azure.sandbox.arm.addCluster({ ...clusterAt(0, 'one'), tags: { Ring: 'Prod' } })
    azure.sandbox.arm.addCluster({ ...clusterAt(0, 'other-value'), tags: { ring: 'prod' } })
    azure.sandbox.arm.addCluster({ ...clusterAt(1, 'two'), tags: { RING: 'Prod' } })
    expect(await find(azure, { ring: 'Prod' })).toEqual(['one', 'two'])
    expect(await find(azure, { rinG: 'Prod' }, [SUBSCRIPTIONS[1]!])).toEqual(['two'])
    expect(await find(azure, { ring: '' })).toEqual([])
  })

  it.each(["x' or 'a' == 'a", "o'brien\\", 'a\n| project id', '"{x}"'])(
    'keeps %j as text',
    async (text) => {
      const azure = connect()
      azure.sandbox.arm.addCluster({ ...clusterAt(0, 'tagged'), tags: { [text]: text } })
      expect(await find(azure, { [text]: text })).toEqual(['tagged'])
    },
  )

  it('takes a row that two pages repeat once, and refuses a cut answer', async () => {
    const azure = connect()
    const data = [{ id: clusterId(clusterAt(0, 'TWICE')), tags: { ring: '1' } }]
    azure.sandbox.arm.addCluster({ ...clusterAt(0, 'twice'), tags: { ring: '1' } })
    const first = { service: 'arm', times: 1 } as const
    azure.sandbox.faults.inject({ status: 200, body: { data, $skipToken: btoa('0') } }, first)
    expect(await find(azure, { ring: '1' })).toEqual(['twice'])
    azure.sandbox.faults.inject({ status: 200, body: { data, resultTruncated: 'true' } }, first)
    await expect(find(azure, { ring: '1' })).rejects.toThrow('only a part')
  })
})
