import type { PreviewReport, Report } from '../core/report.js'
import type { RunContext } from '../core/run-context.js'
import { commitLink } from './labels.js'
import { code, link, paragraphs } from './markdown.js'
import { page, type Room } from './page.js'
import { changesSection } from './sections/changes.js'
import { failuresSection } from './sections/failures.js'
import { wavesSection } from './sections/fleet.js'
import { notesSection } from './sections/notes.js'
import { verdictSection } from './sections/verdict.js'

/** GitHub refuses a comment past 65,536 characters. This leaves room for the footer and a marker. */
const LIMIT_BYTES = 58_000

const ROOM: Room = { items: 10, message: 2000, lines: 40 }

export function renderComment(report: Report, run: RunContext): string {
  const sections = [
    verdictSection(report, run),
    failuresSection(report, run, ROOM),
    // A preview's change is always its commit, which the verdict names.
    ...(report.preview ? [] : [wavesSection(report), changesSection(report, ROOM)]),
    notesSection(report, ROOM),
  ]
  return `${page(sections, LIMIT_BYTES)}\n${footer(run)}`
}

export function renderDeploying(preview: PreviewReport, run: RunContext): string {
  return paragraphs(
    `## ⏳ Deploying preview ${code(preview.name)}`,
    `Commit ${commitLink(preview.commit, run)} is on its way to namespace ${code(preview.namespace)}.`,
    footer(run),
  )
}

function footer(run: RunContext): string {
  return `<sub>${link('Log and full summary', run.runUrl)}</sub>\n`
}
