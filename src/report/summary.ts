import type { PreviewReport, Report } from '../core/report.js'
import type { RunContext } from '../core/run-context.js'
import { commitLink } from './labels.js'
import { code, link, paragraphs } from './markdown.js'
import { type Limits, page, type Section } from './page.js'
import { changesSection } from './sections/changes.js'
import { failuresSection } from './sections/failures.js'
import { matrixSection, skippedSection, wavesSection } from './sections/fleet.js'
import { graphSection } from './sections/graph.js'
import { manifestsSections } from './sections/manifests.js'
import { objectsSection, resourcesSection } from './sections/objects.js'
import { overviewSections } from './sections/overview.js'
import { releasesSection } from './sections/releases.js'
import { timingsSection } from './sections/timings.js'
import { undoSection } from './sections/undo.js'
import { notesSection, verdictSection } from './sections/verdict.js'

/** GitHub drops the whole of a summary that passes 1 MiB. */
const MAX_SUMMARY_BYTES = 1_000_000

/** A Kubernetes condition's message holds at most 32,768 characters, so it is shown whole. */
const SUMMARY: Limits = { items: 50, message: 32_768, lines: 300 }

export function renderSummary(report: Report, run?: RunContext): string {
  return page(Object.values(summaryParts(report, run)).flat(), MAX_SUMMARY_BYTES)
}

/** In the order in which they are shown. */
export function summaryParts(
  report: Report,
  run?: RunContext,
): Record<string, Section | Section[]> {
  const manifests = manifestsSections(report.manifests ?? [], SUMMARY)
  return {
    verdict: verdictSection(report, run),
    failures: failuresSection(report, run, SUMMARY),
    manifests: manifests.overview,
    overview: overviewSections(report, run),
    releases: releasesSection(report),
    waves: wavesSection(report),
    skipped: skippedSection(report),
    matrix: matrixSection(report),
    changes: changesSection(report, SUMMARY),
    notes: notesSection(report, SUMMARY),
    resources: resourcesSection(report),
    objects: objectsSection(report),
    graph: graphSection(report),
    timings: timingsSection(report),
    undo: undoSection(report, SUMMARY),
    diffs: manifests.diffs,
  }
}

/** GitHub refuses a comment past 65,536 characters. This leaves room for the footer and a marker. */
const MAX_COMMENT_BYTES = 58_000

const COMMENT: Limits = { items: 10, message: 2000, lines: 40 }

export function renderComment(report: Report, run: RunContext): string {
  // A preview's diff is the pull request's own, so only what needs attention is shown.
  const checks = (report.manifests ?? []).filter(
    ({ check }) => !report.preview || check.outcome !== 'passed' || check.warnings.length > 0,
  )
  const manifests = manifestsSections(checks, COMMENT)
  const sections = [
    verdictSection(report, run),
    failuresSection(report, run, COMMENT),
    manifests.overview,
    // A preview's change is always its commit, which the verdict names.
    ...(report.preview ? [] : [wavesSection(report), changesSection(report, COMMENT)]),
    notesSection(report, COMMENT),
    ...(report.preview ? [] : [manifests.diffs]),
  ]
  return `${page(sections, MAX_COMMENT_BYTES)}\n${footer(run)}`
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
