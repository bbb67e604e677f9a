import { Controller } from './controller.js'

/** The conditions that source-controller sets alike on every kind that it fetches. */
export abstract class SourceController<Spec extends { suspend: boolean }> extends Controller<Spec> {
  protected markStart(hasArtifact: boolean): void {
    const { observedGeneration, generation } = this
    this.clear('Stalled')
    if (!hasArtifact) this.#markBuilding('building artifact')
    else if (generation !== observedGeneration) {
      const message = `processing object: new generation ${observedGeneration} -> ${generation}`
      this.mark('Reconciling', 'True', 'Progressing', message)
    }
  }

  protected markFound(message: string, hasArtifact: boolean): void {
    this.clear('FetchFailed')
    if (hasArtifact) this.mark('ArtifactOutdated', 'True', 'NewRevision', message)
    this.#markBuilding(`building artifact: ${message}`)
  }

  protected markStored(message: string, generation: number, reason = 'Succeeded'): void {
    this.clear('Reconciling', 'ArtifactOutdated', 'FetchFailed')
    this.mark('Ready', 'True', reason, message)
    this.mark('ArtifactInStorage', 'True', reason, message)
    this.observedGeneration = generation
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
