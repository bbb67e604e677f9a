/** What is known of the configuration that a problem is about. */
export interface DiagnosisContext {
  readonly namespace?: string
  readonly scope?: string
  readonly isPreview?: boolean
  /** The source's. */
  readonly url?: string
  /** The public half of the SSH key that the cluster generated. */
  readonly publicKey?: string
  readonly isThisRepository?: boolean
  /** The failing kustomization's. */
  readonly path?: string
}

export interface Symptom {
  readonly title: string
  /**
   * The error contains one of these, in any letter case. ` … ` stands for any text. They are not
   * regular expressions, so that matching takes linear time whatever a cluster says.
   */
  readonly signs: readonly string[]
  /** A further condition. `text` is the error in lower case. */
  readonly applies?: (context: DiagnosisContext, text: string) => boolean
  readonly cause: string
  readonly remedy: string
  /** The remedy with this run's own values, where they are known. */
  readonly tailor?: (context: DiagnosisContext, text: string) => string | undefined
}
