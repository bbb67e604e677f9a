import { describe, expect, it } from 'vitest'
import { manifestsLines } from '../../../src/report/sections/manifests.js'
import { app, check, kustomization, object, render, web } from './renders.js'

const REVIEW = { isReview: true }
const misspelt = (name: string) => object(`ConfigMap shop/${name}`, { date: {} })
const refused = object('ConfigMap shop/a', { data: { port: 80 } })

it('tells one cause once, however many objects have it', () => {
  const objects = Array.from({ length: 30 }, (_, n) => misspelt(`c${n}`))
  expect(check(render(), app(objects)).warnings).toMatchObject([
    { object: 'ConfigMap shop/c0', message: expect.stringMatching(/shop\/c1`.* and 24 more/) },
  ])
})

it('folds the warnings that the base has too, and keeps the new one', () => {
  expect(check(app([misspelt('old')]), app([misspelt('old'), misspelt('new')]))).toMatchObject({
    warnings: [{ object: 'ConfigMap shop/new' }],
    preexisting: { others: [{ object: 'ConfigMap shop/old' }] },
  })
})

describe('a failure that the base has too', () => {
  const apart = (image: string) =>
    render(kustomization('a', [refused]), kustomization('b', [web(image)]))

  it('is named, and does not fail the review of a change to something else', () => {
    const result = check(apart('web:1'), apart('web:2'), REVIEW)
    expect(result).toMatchObject({ outcome: 'passed', warnings: [] })
    expect(manifestsLines(result).join('\n')).toMatch(/Flux would fail on 1.*\n.*`data.port`/)
  })

  it('fails the review of a change that it would hold back', () => {
    const together = (image: string) => app([refused, web(image)])
    expect(check(together('web:1'), together('web:2'), REVIEW).outcome).toBe('failed')
  })

  it('fails a deployment', () => {
    expect(check(apart('web:1'), apart('web:2')).outcome).toBe('failed')
  })
})

it('says what it could not check only where the change may touch it', () => {
  const unread = (isUntouched: boolean) =>
    app([], { outcome: 'not-checked', problem: { message: 'No answer.' }, isUntouched })
  expect(manifestsLines(check(unread(true), unread(true)))[0]).toContain('No changes')
  expect(check(unread(true), unread(true), { isAudit: true }).outcome).toBe('not-checked')
  expect(check(unread(false), unread(false)).outcome).toBe('not-checked')
})
