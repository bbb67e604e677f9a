// The mistakes that people make in a manifest. None knows what a field means, or what the check finds.

type Holder = Record<string | number, unknown>

export type Pick = <T>(choices: readonly T[]) => T

interface Spot {
  readonly path: readonly (string | number)[]
  readonly key: string | number
  readonly value: unknown
  readonly holder: Holder
  /** What holds the holder. */
  readonly outer?: Holder
}

const isMap = (value: unknown): value is Holder =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function spotsIn(holder: Holder, path: Spot['path'] = [], outer?: Holder): Spot[] {
  return Object.entries(holder).flatMap(([name, value]) => {
    const key = Array.isArray(holder) ? Number(name) : name
    const spot = { path: [...path, key], key, value, holder, outer }
    const isNested = typeof value === 'object' && value !== null
    return [spot, ...(isNested ? spotsIn(value as Holder, spot.path, holder) : [])]
  })
}

function misspelt(word: string, pick: Pick): string {
  const at = pick([...word].map((_, index) => index))
  const [before, letter = '', after] = [word.slice(0, at), word[at], word.slice(at + 1)]
  return pick([
    before + after,
    before + letter + letter + after,
    before + after.slice(0, 1) + letter + after.slice(1),
    word.toLowerCase(),
    word.charAt(0).toUpperCase() + word.slice(1),
  ])
}

function move({ holder, key, value }: Spot, to: unknown, newKey = key): boolean {
  if (typeof key !== 'string' || !isMap(to) || newKey in to) return false
  Reflect.deleteProperty(holder, key)
  to[newKey] = value
  return true
}

function set({ holder, key, value }: Spot, to: unknown): boolean {
  holder[key] = to
  return to !== value
}

/** Each says whether it could be made at that spot. */
const MISTAKES: Record<string, (spot: Spot, pick: Pick) => boolean> = {
  'left out': ({ holder, key }) =>
    Array.isArray(holder)
      ? holder.splice(Number(key), 1).length > 0
      : Reflect.deleteProperty(holder, key),
  'left empty': (spot, pick) => set(spot, typeof spot.value === 'string' ? pick([null, '']) : null),
  'misspelt field': (spot, pick) => move(spot, spot.holder, misspelt(String(spot.key), pick)),
  'misspelt value': (spot, pick) =>
    typeof spot.value === 'string' && spot.value !== '' && set(spot, misspelt(spot.value, pick)),
  'another word': (spot, pick) =>
    typeof spot.value !== 'object' && set(spot, pick(['two', 'Enabled', 'default', 'none'])),
  'odd characters': (spot, pick) => {
    const { value } = spot
    if (typeof value !== 'string') return false
    const endings = ['_v2', ' new', '+1', '/', '-', ':80', '-x'.repeat(32)]
    return set(spot, pick([value.toUpperCase(), ...endings.map((ending) => value + ending)]))
  },
  'wrong unit': (spot, pick) => {
    const amount = /^(\d+)[A-Za-z%]{1,2}$/.exec(String(spot.value))?.[1]
    return amount !== undefined && set(spot, amount + pick(['MB', 'gb', 'G', 'm', 'min', 'd', '']))
  },
  'out of range': (spot, pick) =>
    typeof spot.value === 'number' && set(spot, pick([-1, 0, 70_000, 0.5, spot.value * 10])),
  'wrong quotes': (spot, pick) => {
    const { value } = spot
    if (typeof value === 'object') return false
    return set(spot, typeof value === 'string' ? pick([8080, true, 1.1]) : String(value))
  },
  'wrong dash': (spot) => set(spot, Array.isArray(spot.value) ? spot.value[0] : [spot.value]),
  'indented too little': (spot) => move(spot, spot.outer),
  'indented too far': (spot, pick) =>
    move(spot, pick([...Object.values(spot.holder).filter((one) => one !== spot.value), null])),
  'pasted twice': ({ holder, value }) =>
    Array.isArray(holder) && holder.push(structuredClone(value)) > 0,
  'another version': (spot, pick) =>
    spot.path.join() === 'apiVersion' &&
    set(spot, String(spot.value).replace(/v\d\w*$/, pick(['v1', 'v2', 'v1beta1', 'v2beta2']))),
}

/** A copy of the object with one mistake. Each sort of mistake that fits it is as likely. */
export function mutate(object: object, pick: Pick): { mutant: object; title: string } {
  for (;;) {
    const [mistake, make] = pick(Object.entries(MISTAKES))
    for (let tries = 0; tries < 20; tries++) {
      const mutant = structuredClone(object) as Holder
      const spot = pick(spotsIn(mutant))
      if (make(spot, pick)) return { mutant, title: `${mistake}: ${spot.path.join('.')}` }
    }
  }
}
