import { isDeepStrictEqual } from 'node:util'

/** Equal but for letter case and the order of a list, as ids, enums and sets of members are. */
export function isAlike(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(spellings(a), spellings(b))
}

function spellings(value: unknown): string[] {
  return [value]
    .flat()
    .map((item) => JSON.stringify(item ?? null).toLowerCase())
    .sort()
}
