import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { brokenBuild } from '../../sandbox/sources/manifests.js'
import { createWorld, type RunResult } from '../support/world.js'

const SHOP = { name: 'shop', path: './deploy', 'poll-interval': '60s' }

const SCENES = {
  'a deployment': { inputs: {} },
  'a plan': { inputs: { command: 'plan' } },
  'a broken build': { inputs: {}, files: brokenBuild('./deploy') },
}

function runWith(password: string, scene: keyof typeof SCENES) {
  const { inputs, ...options } = SCENES[scene]
  return createWorld(options).run({
    ...SHOP,
    ...inputs,
    'extension-name': 'monitor',
    'extension-type': 'Contoso.Monitor',
    'extension-protected-settings': { password },
  })
}

function typesOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return typeof value
  return Object.entries(value).map(([key, item]) => [key, typesOf(item)])
}

function shapeOf({ exitCode, status, outputs, warnings }: RunResult) {
  const result = JSON.parse(outputs.result!)
  return {
    exitCode,
    status,
    changed: outputs.changed,
    warnings: warnings.length,
    filled: Object.keys(outputs).filter((name) => outputs[name] !== ''),
    statuses: result.clusters[0].resources.map((one) => [one.kind, one.status, one.change.action]),
    result: typesOf(result),
  }
}

describe.each(Object.keys(SCENES) as (keyof typeof SCENES)[])('%s', (scene) => {
  test("keeps its status, exit code and outputs' shape, whatever word the secret is", async () => {
    const plain = await runWith('Zq7Xw9Kv-unrelated', scene)
    const answers = JSON.stringify(plain.requests.map(({ path }) => path))
    const words = [...new Set(`${plain.outputs.result} ${answers}`.match(/[A-Za-z]{4,}/g))]
    const known = ['cluster', 'status', 'secret', 'planned', 'failed', 'create', 'NotFound']
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...words), async (password) => {
        expect(shapeOf(await runWith(password, scene))).toEqual(shapeOf(plain))
      }),
      {
        seed: 12,
        numRuns: Number(process.env.PROPERTY_RUNS ?? 20),
        examples: known.map((word): [string] => [word]),
      },
    )
  })
})

test.each([
  ['variable', { substitute: 'DB=S3cretValue-0001' }, { substitute: { DB: null } }],
  [
    'setting of an extension',
    {
      'extension-name': 'monitor',
      'extension-type': 'a.b',
      'extension-settings': 'db=S3cretValue-0001',
    },
    { 'extension-name': 'monitor', 'extension-settings': { db: null } },
  ],
])('removing a %s does not print its old value, which may be a secret', async (_, set, unset) => {
  const world = createWorld()
  await world.run({ ...SHOP, ...set })
  for (const command of ['plan', 'apply']) {
    const { log, summary, outputs } = await world.run({ ...SHOP, ...unset, command })
    expect(outputs.changed).toBe('true')
    expect(log + summary + outputs.result).not.toContain('S3cretValue-0001')
  }
})

test('`result` is cut by its bytes, which a later step has to fit in one variable', async () => {
  const substitute = Object.fromEntries([1, 2, 3].map((n) => [`V${n}`, '語'.repeat(15_000)]))
  const { outputs } = await createWorld().run({ ...SHOP, command: 'plan', substitute })
  expect(JSON.parse(outputs.result!)).toMatchObject({ status: 'planned', truncated: true })
  expect(Buffer.byteLength(outputs.result!)).toBeLessThanOrEqual(100_000)
})
