import { structuredPatch } from 'diff'
import type { Json, Render, RenderedKustomization, RenderedObject } from '../objects.js'
import { Veil } from './veil.js'
import { yamlOf } from './yaml-text.js'

/** Past this many differing lines, the search for the shortest diff takes quadratic time. */
const MAX_EDIT_LENGTH = 1000

/** The lines of a unified diff. An absent side is an object that does not exist. */
export function unifiedDiff(before: Json | undefined, after: Json | undefined): string[] {
  const [old, next] = [yamlOf(before), yamlOf(after)]
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH }
  const patch = old && next ? structuredPatch('', '', old, next, '', '', options) : undefined
  if (!patch) return [...marked('-', old), ...marked('+', next)]
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ])
}

function marked(mark: string, text: string): string[] {
  const lines = text.split('\n').slice(0, -1)
  return lines.map((line) => mark + line)
}

/** Every object of a render, each under a comment that names its owner. Secrets are hidden. */
export function manifestsYaml(render: Render, title = '', withheld?: readonly string[]): string {
  const veil = new Veil([render], withheld)
  return render.kustomizations
    .flatMap((one) => documentsOf(one, title && `${title}: `, veil))
    .join('')
}

function documentsOf(kustomization: RenderedKustomization, prefix: string, veil: Veil): string[] {
  const document = (comment: string, object?: RenderedObject): string => {
    const title = veil.text(prefix + comment).replace(/[\s\p{Cc}]+/gu, ' ')
    return `---\n# ${title}\n${yamlOf(object && veil.object(object.content).shown)}`
  }
  const owner = `Kustomization ${kustomization.id}`
  if (kustomization.outcome !== 'built') {
    return [document(`${owner} was not built. ${kustomization.problem.message}`)]
  }
  return [
    ...kustomization.objects.map((object) => document(owner, object)),
    ...kustomization.charts.flatMap((chart) => {
      const name = `The chart of HelmRelease ${chart.release.namespace}/${chart.release.name}`
      return chart.outcome === 'rendered'
        ? chart.objects.map((object) => document(name, object))
        : document(`${name} was not rendered. ${chart.problem.message}`)
    }),
  ]
}
