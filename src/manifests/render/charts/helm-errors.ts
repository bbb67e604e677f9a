import { posix } from 'node:path'
import { Failure, type Problem } from '../../../core/problem.js'
import type { Json } from '../../objects.js'
import { isObject, parseYaml } from '../go-yaml.js'
import { FluxFailure } from '../outcome.js'
import type { Printed } from '../private-copy.js'
import { mayHoldSecret, WITHHELD, YAML_SYNTAX } from '../secrets.js'
import type { Installation } from './helm.js'
import type { Flaw } from './output.js'
import type { Package } from './package.js'
import { ASKS_FOR_APIS, ASKS_FOR_OBJECTS, type Templates } from './templates.js'

/** The parts of Helm's errors that quote no value, and so are safe beside a Secret. */
const VALUE_FREE = [
  YAML_SYNTAX,
  /nil pointer evaluating [\w {}.]+/,
  /function "\w+" not defined/,
  /no template "[\w.-]+"/,
  /wrong type for value; expected [\w {}[\]]+; got [\w {}[\]]+/,
  /unexpected EOF|unclosed action/,
  /chart requires kubeVersion: .*/,
  /library charts are not installable/,
]
const SCHEMA_FAULT =
  /^\s*- (at '[\w./-]*')(: (got \w+, want [\w ,]+|(missing|additional) propert.*|value must be .*))?/gm

const MAY_HAVE_VALUES = 'It may render with the values that only the cluster has.'
const MAY_ASK_CLUSTER = 'The chart asks the cluster, and may render there.'

export function helmFailure(
  { code, stderr }: Printed,
  chart: Package,
  templates: Templates,
  { isPartial, kubernetesVersion }: Installation,
): Failure {
  const whole = stderr.replace(/^(?:.*\n)*?Error: /, '').replace(/\s*Use --debug flag.*/s, '')
  if (code !== 1 || whole.startsWith('unknown flag')) {
    return new Failure({ message: 'helm could not be used.', remedy: 'Use helm 3.16 or later.' })
  }
  if (/missing in charts\/ directory/.test(whole)) {
    return new Failure({ message: 'The chart lacks a dependency that its Chart.yaml names.' })
  }
  // The runner may have Helm 4, which drops a default that is null. The cluster's Helm 3 keeps it.
  const nulls = new Set(nullKeysIn(chart))
  const sureUnlessNull = (problem: Problem, keys: readonly string[]): Failure =>
    keys.some((key) => nulls.has(key))
      ? new Failure({ ...problem, remedy: "The cluster's Helm may differ here, and render it." })
      : new FluxFailure(problem)
  if (whole.startsWith("values don't meet")) {
    const faults = [...whole.matchAll(SCHEMA_FAULT)]
      .slice(0, 5)
      .map(([line]) => line.trim().slice(2))
    const problem = {
      message: `The values do not meet the chart's schema${faults.length > 0 ? `: ${faults.join('; ')}` : ''}.`,
      remedy: "Compare them with the chart's values.schema.json.",
    }
    const missing = whole
      .match(/missing propert.*/g)
      ?.join()
      .match(/(?<=')[\w.-]+(?=')/g)
    return sureUnlessNull(problem, missing ?? [])
  }
  const texts = [...templates.texts.values()]
  // The text of a `required` or a `fail` is safe if it stands in a template as it is.
  const written = /^execution error at \(.*?\): (.+)/.exec(whole)?.[1]
  const safe = texts.some((text) => text.includes(`"${written}"`))
    ? written
    : VALUE_FREE.map((pattern) => pattern.exec(whole)?.[0]).find(Boolean)
  const shown = texts.some(mayHoldSecret) ? (safe ?? WITHHELD) : whole

  const [, template = '', line] =
    /[\w.-]+\/((?:charts\/[^/\s]+\/)*templates\/[^\s:)]+)(?::(\d+))?/.exec(whole) ?? []
  const problem = {
    message: `helm template failed${template && ` in ${template}`}: ${shown.replace(/\s+/g, ' ')}`,
    file: chart.files.has(template)
      ? { path: template, line: Number(line) || undefined }
      : undefined,
  }
  // What does not parse fails on any cluster.
  if (whole.startsWith('parse error')) return new FluxFailure(problem)
  if (isPartial) return new Failure({ ...problem, remedy: MAY_HAVE_VALUES })
  const asksCluster = /requires kubeVersion/.test(whole)
    ? !kubernetesVersion
    : mayAskCluster(template, templates)
  const asked = [...texts.join().matchAll(/\bhasKey [^"}]{1,200}"([\w.-]+)"/g)].map(
    ([, key = '']) => key,
  )
  if (!asksCluster) return sureUnlessNull(problem, asked)
  return new Failure({ ...problem, remedy: MAY_ASK_CLUSTER })
}

export function flawFailure(
  { template, ...flaw }: Flaw,
  templates: Templates,
  { isPartial }: Installation,
): Failure {
  const problem = { ...flaw, file: { path: template } }
  if (isPartial) return new Failure({ ...problem, remedy: MAY_HAVE_VALUES })
  if (mayAskCluster(template, templates)) {
    return new Failure({ ...problem, remedy: MAY_ASK_CLUSTER })
  }
  return new FluxFailure(problem)
}

/** With no `template`, whether any may. */
function mayAskCluster(template: string, templates: Templates): boolean {
  return [ASKS_FOR_APIS, ASKS_FOR_OBJECTS].some((pattern) =>
    template ? templates.reaching(pattern).has(posix.basename(template)) : templates.has(pattern),
  )
}

function nullKeysIn({ files }: Package): string[] {
  const keysOf = (value: Json | undefined): string[] =>
    isObject(value)
      ? Object.entries(value).flatMap(([key, inner]) => (inner === null ? key : keysOf(inner)))
      : []
  try {
    return [...files]
      .filter(([path]) => /^(charts\/[^/]+\/)*values\.yaml$/.test(path))
      .flatMap(([, text]) => keysOf(parseYaml(text.toString())[0]?.value))
  } catch {
    // That is then what helm has failed on.
    return []
  }
}
