import { expect, it } from 'vitest'
import { currentFacts, recordedFacts } from './facts.js'

it('keeps everything in the recorded public contract', async () => {
  const [recorded, current] = [recordedFacts(), new Set(await currentFacts())]
  const parts = new Set(recorded.map((fact) => /^\w+/.exec(fact)?.[0]))
  expect([...parts]).toEqual([
    'action',
    'config',
    'marker',
    'matrix',
    'preview',
    'result',
    'status',
    'workflow',
  ])
  expect(recorded.filter((fact) => !current.has(fact))).toEqual([])
})
