import fc from 'fast-check'
import { expect, it } from 'vitest'
import type { CheckedConfiguration, ManifestsCheck } from '../../src/core/manifests.js'
import { page } from '../../src/report/page.js'
import {
  manifestsLines,
  manifestsSections,
  sharedChecks,
} from '../../src/report/sections/manifests.js'
import { app, check, object, unbuilt, web } from '../manifests/check/renders.js'
import { hostileText, outsideCode } from './hostile.js'

function markdown(checked: CheckedConfiguration[]) {
  const { overview, diffs } = manifestsSections(sharedChecks(checked), {
    items: 10,
    message: 2000,
    lines: 40,
  })
  return page([overview, diffs], 58_000)
}

const of = (one: ManifestsCheck, cluster = 'east') => ({
  configuration: 'shop',
  cluster,
  check: one,
})
const running = app([web(), object('PersistentVolumeClaim shop/data')])
const dropping = () => check(running, app([web('shop/web:2')]))

it.each([
  ['✅ No changes to any object.', check(running, running)],
  ['❌ Flux would fail on 1 kustomization.', check(running, unbuilt('failed'))],
  ['❔ 1 kustomization could not be checked.', check(running, unbuilt('not-checked'))],
  ['❔ The manifests build, but not everything could be compared.', check(undefined, running)],
  ['⚠️ Objects: 1 deleted, 1 changed. Data is at risk in 1 object.', dropping()],
])('starts with %s', (headline, one) => {
  expect(markdown([of(one)])).toContain(`### Manifests\n\n**${headline}**`)
  expect(manifestsLines(one)[0]).toBe(headline)
})

it('puts the pin, the images and the deletions before the folded diffs', () => {
  const pin = { before: 'a'.repeat(40), after: 'b'.repeat(40), url: 'https://example.com/compare' }
  const [first] = markdown([{ ...of(dropping()), pin }]).split('<details>')
  expect(first).toContain('[`aaaaaaa` to `bbbbbbb`](https://example.com/compare)')
  expect(first).toContain('| `shop/web` | `1` | `2` | `Deployment shop/web` |')
  expect(first).toContain('**Deleted from the cluster**\n\n- `PersistentVolumeClaim shop/data`')
})

it('gives releases that change alike one line', () => {
  const one = dropping()
  const release = { namespace: 'shop', chart: 'db', before: '1', runsHelm: true, isRendered: true }
  const releases = Object.entries({ a: '2', b: '3', c: '2' }).map(([name, after]) => ({
    ...release,
    ...{ name, after },
  }))
  expect(markdown([of({ ...one, diff: { ...one.diff, releases } })])).toContain(
    '- `shop/a`, `shop/c`: chart `db` `1` → `2`\n- `shop/b`: chart `db` `1` → `3`',
  )
})

it('tells a result once for all the clusters that share it', () => {
  const same = [dropping(), dropping()]
  const fleet = Array.from({ length: 1000 }, (_, n) => of(same[n % 2]!, `c${n}`))
  const checked = [of(check(running, running)), ...fleet]
  expect(sharedChecks(checked).map(({ clusters }) => clusters.length)).toEqual([1000, 1])
  expect(markdown(checked).match(/Deleted from the cluster/g)).toHaveLength(1)
})

it('keeps a huge change small, with its deletion and whole counts', () => {
  const data = { text: 'a line of a long file\n'.repeat(400) }
  const maps = Array.from({ length: 600 }, (_, n) => object(`ConfigMap shop/m${n}`, { data }))
  const huge = check(running, app([web(), ...maps]))
  const text = markdown([of(huge)])
  expect(JSON.stringify(huge).length).toBeLessThan(300_000)
  expect(text).toContain('1 deleted, 600 added')
  expect(text).toContain('`manifests-file`')
})

it('keeps outside text as text', () => {
  const property = fc.property(hostileText, (text) => {
    const problem = {
      object: text,
      message: text,
      detail: `${text}!`,
      remedy: text,
      file: { path: text },
    }
    const change = { object: text, note: text }
    const base = dropping()
    const diff = {
      ...base.diff,
      images: [{ before: text, after: `${text}:2`, object: text, count: 1 }],
      objects: [
        { ...change, action: 'deleted' as const },
        { ...change, action: 'changed' as const, diff: text },
      ],
      releases: [
        {
          namespace: text,
          name: text,
          chart: text,
          after: text,
          runsHelm: true,
          isRendered: false,
        },
      ],
      unknowns: [text],
    }
    const one = {
      configuration: text,
      cluster: text,
      check: { ...base, failures: [problem], diff },
    }
    const withoutNames = markdown([one, one]).replace(/<code>[\w ./&#;-]*<\/code>/g, '')
    expect(outsideCode(withoutNames)).not.toMatch(/@evil|#666|<evil|<!--|evil\.test|[*_$:]evil/)
    expect(manifestsLines(one.check).join('')).not.toMatch(/[\n\r]/)
  })
  fc.assert(property, { seed: 14, numRuns: 150 })
})
