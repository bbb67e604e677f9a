interface Appointment {
  readonly time: number
  readonly action: () => unknown
}

/** Time that moves only when it is told to, with things that are to happen on the way. */
export class VirtualClock {
  #time: number
  #appointments: Appointment[] = []

  constructor(start: number = Date.now()) {
    this.#time = start
  }

  readonly now = (): number => this.#time

  /** When the next appointment is due. */
  get next(): number {
    return this.#appointments[0]?.time ?? Infinity
  }

  /** Runs `action` when `ms` more have passed. */
  at(ms: number, action: () => unknown): void {
    this.#appointments.push({ time: this.#time + ms, action })
    this.#appointments.sort((a, b) => a.time - b.time)
  }

  advance(ms: number): void {
    this.advanceTo(this.#time + ms)
  }

  advanceTo(time: number): void {
    while (this.next <= time) {
      this.#time = this.next
      this.#appointments.shift()?.action()
    }
    this.#time = Math.max(this.#time, time)
  }
}
