import { describe, expect, test } from 'vitest'
import { healthyApp } from '../../../sandbox/sources/manifests.js'
import { createPreviews, overlay } from '../../previews/support.js'
import { APP_PATH, createWorld } from '../../support/world.js'

const HOUR = 3_600_000
const [FIRST, SECOND, TOKEN] = ['first-s3cret', 'second-s3cret', 'github_pat_reads_the_shop']
const STEP = { name: 'shop', path: APP_PATH, 'poll-interval': '20s' }
const READS_IT = { kind: 'Secret', name: 'shop-protected-parameters', optional: false }

/** The variable is the image's tag, which the cluster's own account of itself shows. */
function createShop(options = {}) {
  const files = healthyApp(APP_PATH, { image: 'registry.example/shop:${WORD}' })
  const world = createWorld({ files, ...options })
  return {
    ...world,
    apply: (inputs) => world.run({ ...STEP, ...inputs }),
    tag: () => world.cluster.agent.truth('shop', world.now()).objects[0].image.split(':')[1],
  }
}

const postBuildOf = ({ writes }) => writes[0].body.properties.kustomizations.app.postBuild

function expectHidden({ requests, reads, writes, ...shown }, value) {
  const printed = JSON.stringify(shown).replace(/::add-mask::.*?\\n/g, '')
  const { masks, ...rest } = JSON.parse(printed)
  for (const form of [value, btoa(value)]) expect(JSON.stringify(rest)).not.toContain(form)
  const sent = requests.map(({ body }) => ({ ...body?.properties }))
  for (const properties of sent) delete properties.configurationProtectedSettings
  expect(JSON.stringify(sent)).not.toContain(value)
}

test('the cluster gets the value, nothing shows it, and a second run is no drift', async () => {
  const shop = createShop()
  const inputs = { 'substitute-secrets': `WORD=${FIRST}` }
  const first = await shop.apply(inputs)
  expect([first.status, shop.tag()]).toEqual(['ready', FIRST])
  expect(postBuildOf(first)).toEqual({ substituteFrom: [READS_IT] })
  expectHidden(first, FIRST)

  const second = await shop.apply(inputs)
  // Sending the secret again is no change, but asking for another run is.
  const changed = String(second.writes.length > 1)
  expect(second.outputs).toMatchObject({ status: 'ready', changed })
  expect(postBuildOf(second).substituteFrom).toEqual([READS_IT])
  const plan = await shop.apply({ ...inputs, command: 'plan', 'fail-on-drift': 'true' })
  expect(plan.outputs).toMatchObject({ status: 'planned', changed: 'false' })
  expectHidden(plan, FIRST)
  expect((await shop.apply({ ...inputs, 'resend-secrets': 'false' })).writes).toEqual([])
})

test.each([0, HOUR])('a new value alone runs by the end of a step %d ms later', async (pause) => {
  const shop = createShop()
  await shop.apply({ 'substitute-secrets': `WORD=${FIRST}` })
  shop.advance(pause)
  const { status } = await shop.apply({ 'substitute-secrets': `WORD=${SECOND}` })
  expect([status, shop.tag()]).toEqual(['ready', SECOND])
})

test('a plain variable that becomes secret is removed, since Flux would prefer it', async () => {
  const shop = createShop()
  await shop.apply({ substitute: `WORD=${FIRST}\nOTHER=1` })
  const moved = await shop.apply({ 'substitute-secrets': `WORD=${FIRST}` })
  expect(postBuildOf(moved).substitute).toEqual({ WORD: null, OTHER: '1' })
  expectHidden(moved, FIRST)
})

test('an empty value never costs the live one, and null removes one', async () => {
  const shop = createShop()
  const kustomizations = `app: { path: ${APP_PATH} }`
  const apply = (secrets) =>
    shop.apply({ path: undefined, kustomizations, 'substitute-secrets': secrets })
  await apply(`WORD=${FIRST}\nOLD=${SECOND}`)
  const { error, warnings } = await apply(`WORD: ''\nOLD: null`)
  expect([error, shop.tag()]).toEqual([expect.stringContaining('may lose WORD'), FIRST])
  expect(warnings.join()).toContain('is empty, so it is left out')
  const { writes } = await apply(`WORD: ${FIRST}\nOLD: null`)
  expect(writes[0].body.properties.configurationProtectedSettings).toMatchObject({ OLD: null })
})

test('a config file takes them from `secrets` without a warning', async () => {
  const shop = createShop()
  const { status, warnings } = await shop.run({
    config: `fluxConfigurations: { shop: { path: ${APP_PATH}, substituteSecrets: { WORD: '\${secrets.WORD}' } } }`,
    secrets: `WORD=${FIRST}`,
  })
  expect([status, shop.tag(), warnings]).toEqual(['ready', FIRST, []])
})

test('if Azure makes no Secret, the run fails and deploys no empty value', async () => {
  const shop = createShop({ switches: { protectedSecret: 'absent' } })
  const { status, error } = await shop.apply({ 'substitute-secrets': `WORD=${FIRST}` })
  expect(status).toBe('failed')
  expect(error).toContain('shop-protected-parameters')
  expect(shop.cluster.agent.truth('shop', shop.now()).objects).toEqual([])
})

test('a preview reads its own Secret, and keeps its own variables', async () => {
  const previews = createPreviews({ files: overlay({ image: 'shop:${WORD}-${PR_NUMBER}' }) })
  const pr = previews.project.open()
  const result = await previews.on(pr, 'opened', {
    'substitute-secrets': `WORD=${FIRST}\nPR_NUMBER=${SECOND}`,
  })
  expect(result.status).toBe('ready')
  expect(previews.truth(`shop-pr-${pr.number}`).objects[0].image).toBe(`shop:${FIRST}-${pr.number}`)
  expect(result.warnings.join()).toContain('A preview sets PR_NUMBER itself')
  expectHidden(result, FIRST)
})

describe("the source's credential", () => {
  test.each(['listed', 'gone'])('must come along (old keys are %s)', async (keys) => {
    const switches = { fluxProtectedPatch: 'replaced', protectedKeysAfter48Hours: keys }
    const shop = createShop({ switches })
    await shop.apply({ 'https-key': TOKEN, substitute: 'WORD=plain' })
    shop.advance(49 * HOUR)
    const inputs = { 'substitute-secrets': `WORD=${FIRST}` }
    const alone = await shop.apply(inputs)
    expect([alone.status, alone.writes]).toEqual(['failed', []])
    expect(alone.error).toContain('signs in with the protected setting httpsKey')

    const { status, writes } = await shop.apply({ ...inputs, 'https-key': TOKEN })
    expect([status, shop.tag()]).toEqual(['ready', FIRST])
    expect(writes[0].body.properties.configurationProtectedSettings).toEqual({
      httpsKey: btoa(TOKEN),
      WORD: btoa(FIRST),
    })
  })

  test.each(['listed', 'gone'])(
    'is not sent without the variables (old keys are %s)',
    async (keys) => {
      const switches = { fluxProtectedPatch: 'replaced', protectedKeysAfter48Hours: keys }
      const shop = createShop({ switches })
      const all = { 'https-key': TOKEN, 'substitute-secrets': `WORD=${FIRST}` }
      await shop.apply(all)
      shop.advance(49 * HOUR)
      const alone = await shop.apply({ 'https-key': TOKEN })
      expect([alone.error, alone.writes]).toEqual([expect.stringContaining('shop may lose'), []])
      for (const inputs of [{}, { 'https-key': TOKEN, 'resend-secrets': false }, all]) {
        expect((await shop.apply(inputs)).status).toBe('ready')
      }
      expect(shop.tag()).toBe(FIRST)
    },
  )

  test('is not what a secret variable is taken for', async () => {
    const shop = createShop()
    shop.repository.requireCredentials({ password: TOKEN })
    const { error } = await shop.apply({ 'substitute-secrets': `WORD=${FIRST}` })
    expect(error).toContain('the cluster would have no credential')
  })
})

test.each([
  [{ 'substitute-secrets': `password=${FIRST}` }, "The source's credential has this name"],
  [{ 'substitute-secrets': `DB-WORD=${FIRST}` }, "Flux's variable names are"],
  [{ 'substitute-secrets': `WORD: "${FIRST}\\n${SECOND}"` }, 'Must be one line'],
  [{ substitute: 'WORD=plain' }, 'Is also given in substitute'],
  [{ 'protected-settings': `WORD=${SECOND}` }, 'Is also given as a protected setting'],
  [{ 'protected-settings': `ca.crt=${SECOND}` }, 'refuses the name ca.crt'],
])('%j is refused before any write', async (inputs, message) => {
  const result = await createShop().apply({ 'substitute-secrets': `WORD=${FIRST}`, ...inputs })
  expect(result.error).toContain(message)
  expect(result.writes).toEqual([])
  expectHidden(result, FIRST)
})
