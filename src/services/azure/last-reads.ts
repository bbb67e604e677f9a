import { type Clock, formatDuration, SECOND } from '../../core/clock.js'
import type { Answer } from '../http/transport.js'
import { NotSent } from './faults.js'

/** ARM takes no `If-Match` for these resources, so only a recent read protects another's write. */
export const MAX_READ_AGE = 15 * SECOND

interface Read {
  readonly askedAt: number
  readonly lastModifiedAt?: string
  /** A later list shows that somebody has written it since. */
  isOutdated?: boolean
}

interface Body {
  readonly name?: string
  readonly systemData?: { readonly lastModifiedAt?: string } | null
  readonly value?: readonly Body[]
}

/** Stops a write that was planned from a read that is now too old, whatever caused the delay. */
export class LastReads {
  readonly #reads = new Map<string, Read>()
  readonly #timesStopped = new Map<string, number>()

  constructor(private readonly clock: Clock) {}

  /** Records the read of a resource or of a page of a list, even one that found nothing. */
  note({ request, parsedBody, askedAt }: Answer): void {
    const path = pathOf(request.url)
    const { systemData, value } = (parsedBody ?? {}) as Body
    this.#reads.set(path, { askedAt, lastModifiedAt: systemData?.lastModifiedAt })
    for (const item of Array.isArray(value) ? value : []) {
      const own = this.#reads.get(`${path}/${item.name}`.toLowerCase())
      if (own && own.lastModifiedAt !== item.systemData?.lastModifiedAt) own.isOutdated = true
    }
  }

  /** Throws NotSent unless the write may go. A resource is read by itself or in its list. */
  requireRecent(url: string): void {
    const path = pathOf(url)
    const own = this.#reads.get(path)
    const list = own?.isOutdated ? undefined : this.#reads.get(path.replace(/\/[^/]*$/, ''))
    const times = [own, list].flatMap((read) => read?.askedAt ?? [])
    const ageMs = times.length > 0 ? this.clock.now() - Math.max(...times) : 0
    const stopped = this.#timesStopped.get(path) ?? 0
    // The limit doubles, or a run in which every plan is slow would never write.
    const isTooOld = ageMs > MAX_READ_AGE * 2 ** stopped
    this.#timesStopped.set(path, isTooOld ? stopped + 1 : 0)
    if (!isTooOld) return
    this.#reads.delete(path)
    throw new NotSent({
      message: `The resource was read ${formatDuration(ageMs)} ago, so it is read again before the write.`,
    })
  }
}

function pathOf(url: string): string {
  return new URL(url).pathname.toLowerCase()
}
