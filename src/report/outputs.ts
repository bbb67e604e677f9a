import { worstManifestsOutcome } from '../core/manifests.js'
import { headline } from '../core/problem.js'
import type { ClusterReport, Report, ResourceReport } from '../core/report.js'
import { isRed } from '../core/status.js'
import { agreedRevision, onlyConfiguration, hasChanged, only, textOutput } from './entries.js'
import { resultWithin } from './result.js'
import { clip, count } from './text.js'

/**
 * GitHub allows a job 1 MB of outputs, at two bytes a character. At most three outputs are long,
 * and each also fits in the 128 KiB of a later step's input or variable.
 */
const MAX_OUTPUT_BYTES = 100_000
const MAX_VALUE_LENGTH = 4000

/** Every output but `result-file`. One that does not apply is empty. */
export function outputsOf(report: Report): Record<string, string> {
  const { clusters, preview, matrix } = report
  const values = Object.entries({
    status: report.status,
    changed: String(hasChanged(report)),
    'applied-revision': agreedRevision(report, 'appliedRevision'),
    'previous-revision': agreedRevision(report, 'previousRevision'),
    ...resourceOutputs(only(clusters)),
    'preview-name': preview?.name ?? '',
    'preview-namespace': preview?.namespace ?? '',
    'preview-url': preview?.url ?? '',
  })
  return {
    ...Object.fromEntries(values.map(([name, value]) => [name, clip(value, MAX_VALUE_LENGTH)])),
    'failed-clusters': idLines(clusters.filter(({ status }) => isRed(status))),
    'skipped-clusters': idLines(clusters.filter(({ status }) => status === 'skipped')),
    manifests:
      worstManifestsOutcome(report.manifests?.map(({ check }) => check.outcome) ?? []) ?? '',
    'manifests-file': report.manifestsFile ?? '',
    'export-file': report.exportFile ?? '',
    matrix: matrix ? JSON.stringify({ include: matrix }) : '',
    result: resultWithin(report, MAX_OUTPUT_BYTES),
  }
}

function resourceOutputs(cluster: ClusterReport | undefined): Record<string, string> {
  const configuration = cluster && onlyConfiguration(cluster)
  const extension = cluster && extensionOf(cluster)
  const problem = configuration?.problem
  return {
    'source-synced-commit-id': textOutput(configuration, 'sourceSyncedCommitId'),
    'compliance-state': textOutput(configuration, 'complianceState'),
    'provisioning-state': textOutput(configuration, 'provisioningState'),
    'repository-public-key': textOutput(configuration, 'repositoryPublicKey'),
    'configuration-id': textOutput(configuration, 'id'),
    // Azure's own message covers only its write, and stays empty when Flux fails.
    'error-message':
      textOutput(configuration, 'errorMessage') || (problem ? headline(problem) : ''),
    'extension-id': textOutput(extension, 'id'),
    'extension-version': textOutput(extension, 'currentVersion'),
    'extension-principal-id': textOutput(extension, 'principalId'),
  }
}

/** The implicit Flux extension counts only when no other is named. */
function extensionOf(cluster: ClusterReport): ResourceReport | undefined {
  const extensions = cluster.resources.filter(({ kind }) => kind === 'extensions')
  const named = extensions.filter(({ isImplicit }) => !isImplicit)
  return only(named.length > 0 ? named : extensions)
}

/** A list that was cut ends in a line that is no id, so that `clusters` cannot take it for whole. */
function idLines(clusters: readonly ClusterReport[]): string {
  const lines: string[] = []
  let left = MAX_OUTPUT_BYTES
  for (const { id } of clusters) {
    left -= Buffer.byteLength(id) + 1
    if (left < 0) {
      lines.push(
        `(cut: see result-file for ${count(clusters.length - lines.length, 'more cluster')})`,
      )
      break
    }
    lines.push(id)
  }
  return lines.join('\n')
}
