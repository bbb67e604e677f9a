import assert from 'node:assert/strict'
import { type ClaimChange, claimChangesNamed } from '../losses.js'
import type { Scenes } from '../play.js'
import type { Scene } from '../scene.js'

const CONSENT = /Allow-Destroy: ([^`\n]+)|allow-destroy: ([^`\n]+)/

async function claimId(scene: Scene): Promise<string | undefined> {
  const { metadata } = (await scene.get('PersistentVolumeClaim', 'data')) ?? {}
  return metadata?.deletionTimestamp ? undefined : metadata?.uid
}

async function play(scene: Scene, change: ClaimChange, isAllowedInCommit: boolean): Promise<void> {
  const { before, after, fate, isBroken } = change
  scene.push(before.files)
  assert.equal((await scene.run({ kustomizations: before.kustomizations })).status, 'ready')
  const [id, spec] = [await claimId(scene), scene.azure.flux('shop')]
  assert.ok(id)

  if (after) scene.push(after.files)
  const inputs = after
    ? { kustomizations: after.kustomizations }
    : { command: 'delete', namespace: undefined }
  const ending = !after ? 'deleted' : isBroken ? 'failed' : 'ready'
  const { status, error } = await scene.run(inputs)
  assert.equal(await claimId(scene), id, 'The claim must outlive a step with default settings.')
  if (fate === 'kept') {
    assert.doesNotMatch(error, CONSENT)
    assert.equal(status, ending)
    return
  }
  assert.equal(status, 'failed')
  assert.deepEqual(scene.azure.flux('shop'), spec, 'Nothing may be written.')

  // As a user would: the names come from the error.
  const names = CONSENT.exec(error)?.slice(1).find(Boolean)
  assert.ok(names, 'The error must say what to allow.')
  const isInCommit = isAllowedInCommit && after
  if (isInCommit) scene.push({}, { message: `Let the claim go\n\nAllow-Destroy: ${names}` })
  const allowed = await scene.run({ ...inputs, ...(!isInCommit && { 'allow-destroy': names }) })
  assert.doesNotMatch(allowed.error, CONSENT)
  assert.equal(allowed.status, ending)
  if (fate === 'race') return
  await scene.until('the claim is gone', async () => (await claimId(scene)) !== id, 60)
}

/** The guard on data, with real Flux as the judge. The two ways to allow a loss take turns. */
export const DATA: Scenes = Object.fromEntries(
  claimChangesNamed('data').map(([name, change], index) => [
    name,
    (scene: Scene) => play(scene, change, index % 2 === 0),
  ]),
)
