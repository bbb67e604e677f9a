import fc from 'fast-check'
import { expect, it } from 'vitest'
import { stringify } from 'yaml'
import { YAML_OPTIONS, yamlOf } from '../../../src/manifests/diff/yaml-text.js'
import type { Json } from '../../../src/manifests/objects.js'

it('writes an object exactly as the library does', () => {
  const pieces = [
    ...'aeEnyY/.-_15 :#\n\n"\t\u2028',
    'on',
    'Null',
    'a long line of a file of settings',
  ]
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 })
  const { map } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(text, text, fc.constantFrom(null, true, 0, 1.5)),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('map'),
    ),
    map: fc.dictionary(fc.oneof(fc.constantFrom('a', 'B'), text), tie('value'), { maxKeys: 3 }),
  }))
  const property = fc.property(map, (object) => {
    expect(yamlOf(object as Json)).toBe(stringify(object, YAML_OPTIONS))
  })
  fc.assert(property, { seed: 23, numRuns: 3000 })
})
