import { worded } from '../../src/core/wording.js'
import type { Symptom } from '../../src/diagnosis/symptoms/symptom.js'
import { AREAS } from '../../src/diagnosis/symptoms/table.js'

const INTRODUCTION = `# Troubleshooting

<!-- Generated from src/diagnosis/symptoms by scripts/generate.ts. Edit those, not this page. -->

A failure's first line is its innermost cause: the object, the reason, and Flux's or Azure's own message. If the error is
on this page, its likely cause and remedy follow in the annotation, the summary and the comment. Any other error is shown
whole, and the action says that it does not know the cause. Search this page for a few words of yours; \`…\` stands for any text.

The same words can have different causes, so look in the section for whoever spoke. For example, \`AADSTS700016\` from
"Sign-in" is about this step's \`client-id\`, but from an OCIRepository it is about Flux's identity on the cluster.

- When a build error names a file of this repository, the annotation points at it. In a file with several YAML documents,
  Kustomize counts lines from the start of the document at fault.
- A time-out lists what was not ready, with the last real error seen. [What green means](deploying.md#what-green-means) says what is waited for.
- Azure support asks for the correlation id, which follows the remedy.
- The \`result-file\` output holds every status that Azure last reported.`

/** The text of `docs/troubleshooting.md`. */
export function renderTroubleshooting(): string {
  const areas = AREAS.flatMap(({ title, symptoms }) => [`## ${title}`, ...symptoms.map(entry)])
  return worded(`${[INTRODUCTION, ...areas].join('\n\n')}\n`)
}

function entry({ title, signs, isGeneral, cause, remedy }: Symptom): string {
  const quoted = signs.map((sign) => `\`${sign.trim()}\``).join(', ')
  const explanation = isGeneral
    ? `- **What is known:** ${cause}\n- **Where to look:** ${remedy}`
    : `- **Cause:** ${cause}\n- **Remedy:** ${remedy}`
  return `### ${title}\n\n- **Error:** ${quoted}\n${explanation}`
}
