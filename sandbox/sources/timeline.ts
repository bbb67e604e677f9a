/** A value that changes over time. Changes may be scheduled ahead, and the past stays readable. */
export class Timeline<Value> {
  readonly #changes: { at: number; value: Value }[] = []

  set(value: Value, at: number): void {
    const before = this.#changes.findLastIndex((change) => change.at <= at)
    this.#changes.splice(before + 1, 0, { at, value })
  }

  at(time: number): Value | undefined {
    return this.#changes.findLast((change) => change.at <= time)?.value
  }
}

/** Names that point somewhere over time, such as branches and tags. */
export class Refs<Target> {
  readonly #timelines = new Map<string, Timeline<Target | null>>()

  set(name: string, target: Target | null, at: number): void {
    const timeline = this.#timelines.get(name) ?? new Timeline()
    timeline.set(target, at)
    this.#timelines.set(name, timeline)
  }

  get(name: string, at: number): Target | undefined {
    return this.#timelines.get(name)?.at(at) ?? undefined
  }

  all(at: number): Map<string, Target> {
    const targets = new Map<string, Target>()
    for (const name of this.#timelines.keys()) {
      const target = this.get(name, at)
      if (target !== undefined) targets.set(name, target)
    }
    return targets
  }
}
