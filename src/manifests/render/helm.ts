import { posix } from 'node:path'
import { Failure } from '../../core/problem.js'
import { Memo } from '../../services/cache.js'
import { findProgram } from '../../services/git/programs.js'
import type { JsonObject } from '../objects.js'
import { isObject, listOf, objectOf, parseYaml, splitDocuments } from './go-yaml.js'
import { FluxFailure } from './outcome.js'
import { type Applied, toApplied } from './post-build.js'
import type { Printed, PrivateCopies } from './private-copy.js'
import { mayHoldSecret, WITHHELD, YAML_SYNTAX } from './secrets.js'

export interface ChartFiles {
  /** The chart's folder in the source. */
  readonly path: string
  /** By path from that folder. */
  readonly files: ReadonlyMap<string, Buffer>
  /** Chart.yaml. */
  readonly metadata: JsonObject
  readonly digest: string
}

export interface Release {
  readonly name: string
  readonly namespace: string
  readonly values: JsonObject
}

/** The parts of Helm's errors that quote no value, and so are safe beside a Secret. */
const VALUE_FREE = [
  YAML_SYNTAX,
  /nil pointer evaluating [\w {}.]+/,
  /function "\w+" not defined/,
  /no template "[\w.-]+"/,
  /wrong type for value; expected [\w {}[\]]+; got [\w {}[\]]+/,
  /unexpected EOF|unclosed action/,
]

export class Helm {
  readonly #outputs = new Memo<Promise<Applied[]>>()

  constructor(private readonly copies: PrivateCopies) {}

  template(chart: ChartFiles, release: Release): Promise<Applied[]> {
    const key = JSON.stringify([chart.path, chart.digest, release])
    return this.#outputs.get(key, () => this.#template(chart, release))
  }

  async #template(chart: ChartFiles, { name, namespace, values }: Release): Promise<Applied[]> {
    const program = await findProgram('helm', this.copies.machine.path)
    if (!program) {
      throw new Failure({
        message: 'helm is not on PATH.',
        remedy: 'Install it in an earlier step.',
      })
    }
    const files = new Map<string, Buffer | string>([['values.json', JSON.stringify(values)]])
    for (const [path, content] of chart.files) files.set(`chart/${path}`, content)
    const flags = [
      `--namespace=${namespace}`,
      '--values=values.json',
      '--include-crds',
      '--skip-tests',
      // A schema's `$ref` would make helm read any file or URL.
      '--skip-schema-validation',
    ]
    const printed = await this.copies.run(
      program,
      ['template', ...flags, '--', name, './chart'],
      files,
    )
    if (printed.code !== 0) throw helmFailure(printed, chart)

    return splitDocuments(printed.stdout).flatMap((text) => {
      const template = /^# Source: [^/]+\/(.+)/.exec(text)?.[1] ?? ''
      const origin = chart.files.has(template)
        ? { path: posix.join(chart.path, template) }
        : undefined
      return parseYaml(text)
        .flatMap(({ value }) => (objectOf(value).items ? listOf(objectOf(value).items) : [value]))
        .filter(isObject)
        .map((object) => toApplied(object, { origin }))
    })
  }
}

function helmFailure({ code, stderr }: Printed, chart: ChartFiles): Failure {
  const whole = stderr.replace(/^(?:.*\n)*?Error: /, '').replace(/\s*Use --debug flag.*/s, '')
  if (code !== 1 || whole.startsWith('unknown flag')) {
    return new Failure({ message: 'helm could not be used.', remedy: 'Use helm 3.16 or later.' })
  }
  if (/missing in charts\/ directory/.test(whole)) {
    return new Failure({
      message: 'The chart has dependencies that are not in its charts folder, and none is fetched.',
      remedy: 'Commit them with the chart, so that it can be rendered.',
    })
  }
  const texts = [...chart.files.values()].map(String)
  const hasArchive = [...chart.files.keys()].some((path) => path.endsWith('.tgz'))
  // The text of a `required` or a `fail` is safe if it stands in a template as it is.
  const written = /^execution error at \(.*?\): (.+)/.exec(whole)?.[1]
  const safe = texts.some((text) => text.includes(`"${written}"`))
    ? written
    : VALUE_FREE.map((pattern) => pattern.exec(whole)?.[0]).find(Boolean)
  const shown = hasArchive || texts.some(mayHoldSecret) ? (safe ?? WITHHELD) : whole

  const [, template = '', line] = /\/(templates\/[^\s:)]+)(?::(\d+))?/.exec(whole) ?? []
  const place = { path: posix.join(chart.path, template), line: Number(line) || undefined }
  const problem = {
    message: `helm template failed: ${shown.replace(/\s+/g, ' ')}`,
    file: chart.files.has(template) ? place : undefined,
  }
  const asksCluster =
    hasArchive ||
    /requires kubeVersion/.test(whole) ||
    texts.some((text) => /\.Capabilities\b|\.Release\.Is|\blookup +["$.(]/.test(text))
  // What does not parse fails on any cluster.
  if (!asksCluster || whole.startsWith('parse error')) return new FluxFailure(problem)
  return new Failure({ ...problem, remedy: 'The chart may ask the cluster, and may render there.' })
}
