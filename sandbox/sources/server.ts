import { Timeline } from './timeline.js'

/** File contents by path. */
export type Files = Readonly<Record<string, string>>

export interface Credentials {
  /** An HTTPS password, a bucket's secret key, or a blob container's key, token or secret. */
  password?: string
  /** A private key, or the public half of one that a cluster generated. */
  sshKey?: string
  /** The name of a Secret in the cluster that holds a valid credential. */
  localAuthRef?: string
}

/** What every source has: somebody who guards it, and bad days. */
export class Server {
  readonly #credentials = new Timeline<Credentials>()
  readonly #outages: { from: number; until: number }[] = []

  constructor(protected readonly now: () => number) {}

  /** From `at` on, one of these is needed. A second call rotates them. */
  requireCredentials(credentials: Credentials, at = this.now()): void {
    this.#credentials.set(credentials, at)
  }

  get isPrivate(): boolean {
    return this.#credentials.at(this.now()) !== undefined
  }

  accepts(offered: Credentials, at: number): boolean {
    const required = this.#credentials.at(at)
    if (!required) return true
    return (['password', 'sshKey', 'localAuthRef'] as const).some(
      (kind) => required[kind] !== undefined && required[kind].trim() === offered[kind]?.trim(),
    )
  }

  outage({ from = this.now(), until = Infinity }: { from?: number; until?: number } = {}): void {
    this.#outages.push({ from, until })
  }

  isDown(at: number): boolean {
    return this.#outages.some(({ from, until }) => from <= at && at < until)
  }
}
