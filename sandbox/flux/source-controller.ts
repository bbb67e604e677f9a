import { Controller } from './controller.js'

/** The conditions that source-controller sets alike on every kind that it fetches. */
export abstract class SourceController<Spec extends { suspend: boolean }> extends Controller<Spec> {
  /** The artifacts are on the pod's own disk. */
  protected hasLostStorage = false

  override restart(): void {
    this.hasLostStorage = true
    super.restart()
  }

  protected *markStart(hasArtifact: boolean): Generator<number> {
    const { observedGeneration, generation } = this
    this.clear('Stalled')
    if (generation !== observedGeneration) {
      const message = `processing object: new generation ${observedGeneration} -> ${generation}`
      this.mark('Reconciling', 'True', 'Progressing', message)
      if ((this.condition('Ready')?.status ?? 'Unknown') === 'Unknown') this.#markBuilding(message)
      yield 0
    }
    if (!hasArtifact) this.#markBuilding('building artifact')
    else if (this.hasLostStorage) this.#markBuilding('building artifact: disappeared from storage')
  }

  protected markFound(message: string, hasArtifact: boolean): void {
    this.clear('FetchFailed')
    if (hasArtifact && !this.hasLostStorage) {
      this.mark('ArtifactOutdated', 'True', 'NewRevision', message)
    }
    this.#markBuilding(`building artifact: ${message}`)
  }

  protected markStored(message: string, generation: number, reason = 'Succeeded'): void {
    this.clear('Reconciling', 'ArtifactOutdated', 'FetchFailed')
    this.mark('Ready', 'True', reason, message)
    this.mark('ArtifactInStorage', 'True', reason, message)
    this.observedGeneration = generation
    this.hasLostStorage = false
  }

  protected markFetchFailed(reason: string, message: string): void {
    this.mark('FetchFailed', 'True', reason, message)
    this.mark('Ready', 'False', reason, message)
    this.markRetrying()
  }

  #markBuilding(message: string): void {
    this.mark('Reconciling', 'True', 'Progressing', message)
    this.mark('Ready', 'Unknown', 'Progressing', message)
  }
}
