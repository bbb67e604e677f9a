/** What Flux fetched or applied. */
export interface Revision {
  /** The branch or tag, where Flux names one. */
  readonly ref?: string
  /** A bare commit, or `sha256:…`. */
  readonly id: string
}

const CURRENT = /^(?:(.+)@)?(sha1|sha256|sha384|sha512|blake3):([0-9a-f]+)$/i
/** Before Flux 2.0: `main/<commit>`, `HEAD/<commit>`, `tag/<digest>` or a bare digest. */
const LEGACY = /^(?:(.+)\/)?([0-9a-f]{40}|[0-9a-f]{64})$/i

export function parseRevision(text: string | null | undefined): Revision | undefined {
  const [, ref, algorithm, hash] = CURRENT.exec(text ?? '') ?? []
  if (algorithm && hash) return revisionOf(ref, algorithm, hash)
  const [, oldRef, oldHash] = LEGACY.exec(text ?? '') ?? []
  return oldHash
    ? revisionOf(oldRef, oldHash.length === 40 ? 'sha1' : 'sha256', oldHash)
    : undefined
}

function revisionOf(ref: string | undefined, algorithm: string, hash: string): Revision {
  const id = `${algorithm}:${hash}`.toLowerCase().replace(/^sha1:/, '')
  return { ref: ref === 'HEAD' ? undefined : ref?.replace(/^refs\/(heads|tags)\//, ''), id }
}

/** `expected` is a whole id or the start of one. */
export function isRevision(id: string | undefined, expected: string): boolean {
  return id !== undefined && (id.startsWith(expected) || id.startsWith(`sha256:${expected}`))
}

export function sameRevision(a: Revision | undefined, b: Revision | undefined): boolean {
  return a !== undefined && a.id === b?.id && a.ref === b.ref
}

export function shortId(id: string): string {
  return id.slice(0, id.indexOf(':') + 1 + (id.includes(':') ? 12 : 7))
}
