import type { Report } from '../../core/report.js'
import type { RunContext } from '../../core/run-context.js'
import { isRed } from '../../core/status.js'
import { hasChanged } from '../../report/entries.js'
import { type Limits, page } from '../../report/page.js'
import { resultOf } from '../../report/result.js'
import { changesSection } from '../../report/sections/changes.js'
import { undoSection } from '../../report/sections/undo.js'
import { summaryParts } from '../../report/summary.js'
import { withoutCommands } from '../log.js'
import { renderMarkdown } from './markdown.js'
import type { Look } from './screen.js'

const WHOLE: Limits = { items: Infinity, message: Infinity, lines: Infinity }

/** The action's summary, as text. `followsPlan`: the same screen has shown the changes. */
export function reportText(
  report: Report,
  context: RunContext | undefined,
  look: Look,
  followsPlan = false,
): string {
  // After a failure, the changes also say which of them were written.
  const isPartial = isRed(report.status) && hasChanged(report)
  // The log has shown the warnings.
  const warnings = report.warnings.filter(({ isProminent }) => isProminent)
  const { undo, ...parts } = summaryParts({ ...report, warnings }, context)
  const sections = Object.values({
    ...parts,
    // One is a diagram, and the other is for tuning a workflow.
    ...{ graph: [], timings: [] },
    ...(followsPlan && { manifests: [], diffs: [] }),
    // A yes approves every change, so none is cut.
    changes: followsPlan && !isPartial ? [] : changesSection(report, WHOLE),
    undo: undoSection(report, { ...WHOLE, items: 10 }, 'command'),
  })
  return withoutCommands(renderMarkdown(page(sections.flat(), Infinity), look))
}

/** Escapes keep outside text from steering a terminal or a runner, and leave its value as it is. */
export function resultJson(report: Report): string {
  return JSON.stringify(resultOf(report), null, 2).replace(
    /#(?=#)|[\u007f-\u009f]|\p{Bidi_Control}/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
