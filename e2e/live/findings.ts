export interface Outcome {
  /** Unset: it could not be checked. */
  readonly holds?: boolean
  readonly seen: string
}

export interface Finding extends Outcome {
  readonly claim: string
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Markdown that also reads well in a log. What Azure said stays on one line, as code. */
export function renderFindings(findings: readonly Finding[]): string {
  const groups = [
    ['Does not hold', false],
    ['Could not be checked', undefined],
    ['Holds', true],
  ] as const
  const sections = groups.map(([title, holds]) => {
    const lines = findings
      .filter((finding) => finding.holds === holds)
      .map(({ claim, seen }) => `- ${claim}: \`${seen.replace(/[\s`]+|(?<=##)(?=\[)/g, ' ')}\``)
    return [`## ${title} (${lines.length})`, ...lines].join('\n')
  })
  return `${sections.join('\n\n')}\n`
}
