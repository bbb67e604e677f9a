import type { Report } from '../core/report.js'
import type { RunContext } from '../core/run-context.js'
import { page, type Room } from './page.js'
import { changesSection } from './sections/changes.js'
import { failuresSection } from './sections/failures.js'
import { matrixSection, skippedSection, wavesSection } from './sections/fleet.js'
import { graphSection } from './sections/graph.js'
import { notesSection } from './sections/notes.js'
import { objectsSection, resourcesSection } from './sections/objects.js'
import { timingsSection } from './sections/timings.js'
import { undoSection } from './sections/undo.js'
import { verdictSection } from './sections/verdict.js'

/** GitHub drops the whole of a summary that passes 1 MiB. */
const LIMIT_BYTES = 1_000_000

/** A Kubernetes condition's message holds at most 32,768 characters, so it is shown whole. */
const ROOM: Room = { items: 50, message: 32_768, lines: 300 }

export function renderSummary(report: Report, run: RunContext): string {
  return page(
    [
      verdictSection(report, run),
      failuresSection(report, run, ROOM),
      wavesSection(report),
      skippedSection(report),
      matrixSection(report),
      changesSection(report, ROOM),
      notesSection(report, ROOM),
      resourcesSection(report),
      objectsSection(report),
      graphSection(report),
      timingsSection(report),
      undoSection(report, ROOM),
    ],
    LIMIT_BYTES,
  )
}
