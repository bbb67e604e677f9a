import { posix } from 'node:path'
import { parseAllDocuments } from 'yaml'
import { Failure } from '../../core/problem.js'
import type { Place } from '../objects.js'
import { FluxFailure } from './outcome.js'
import type { Printed } from './private-copy.js'
import { mayHoldSecret, WITHHELD, YAML_SYNTAX } from './secrets.js'

/** The parts of kustomize's errors that quote no value, and so are safe beside a Secret. */
const VALUE_FREE = [
  YAML_SYNTAX,
  /mapping key "[\w./-]+" already defined/,
  /may not add resource with an already registered id: [^\s'"]+/,
  /no (?:resource matches strategic merge patch "[^\s"]+"|matches for Id [^\s;]+)/,
  /missing (?:Resource metadata|kind|metadata\.name)/,
  /json: (?:unknown field "[\w.-]+"|cannot unmarshal \w+ into Go [\w .]+ of type [\w.[\]]+)/,
  /\w+ operation does not apply: doc is missing (?:path|key): "?[\w/~.-]+"?/,
  /cycle detected: candidate root '[^']*' contains visited root '[^']*'/,
  /expected kind (?:!= )?'Component' for path '[^']*'/,
  /(?:apiVersion for \w+|kind) should be [\w ./]+/,
  /kustomization\.yaml is empty/,
  /invalid literal source/,
  /unable to parse SM or JSON patch/,
  /illegally repeats the key `[\w.-]+`/,
  /does not exist; cannot merge or replace/,
  /namespace transformation produces ID conflict/,
  /resource with name \S+ does not match a config/,
  /nothing selected by \S+|multiple matches for (?:selector|Id) [^\s;]+/,
  /unable to find field "[^\s"]+" in replacement target/,
  /fieldPath `[^\s`]+` is missing for replacement source/,
]

const PATTERN_IN_SELECT = /\b(select|reject):[^]{0,200}?\b(name|namespace|kind): *[^\s,}]*[*+?|(^[]/

/** `sources` are the files of the build as the repository has them. */
export function kustomizeFailure(
  { code, stderr }: Printed,
  folder: string,
  sources: ReadonlyMap<string, Buffer>,
): Failure {
  const whole = stderr.replace(/^(?:.*\n)*?error: /i, '').replaceAll('\\"', '"')
  // A crash, or a flag or field that an old kustomize lacks, says nothing about Flux.
  if (code !== 1 || /^unknown flag|invalid Kustomization: json: unknown field/.test(whole)) {
    return new Failure({
      message: `kustomize could not run the build, and ended with code ${code}.`,
      remedy: 'Use a recent kustomize 5.',
    })
  }
  const texts = [...sources.values()].map(String)
  const core = VALUE_FREE.map((pattern) => pattern.exec(whole)?.[0]).find(Boolean)
  const detail = texts.some(mayHoldSecret) ? undefined : whole
  const problem = {
    reason: 'BuildFailed',
    message: `kustomize build failed: ${core ?? detail ?? WITHHELD}`,
    detail: core && detail,
    remedy: (core ?? detail) ? undefined : `Run kustomize build on ${folder} to read it.`,
    file: repeatedKeyIn(whole, sources) ?? placeOf(whole, core, folder, sources),
  }
  // With the key, Flux may decrypt a file before kustomize reads it.
  const isEncrypted = texts.some((text) => text.includes('ENC[AES256_GCM'))
  if (isEncrypted && !core) return new Failure(problem)
  // kustomize 5.8 reads a replacement's `select` as regular expressions, and Azure's 5.7 as names.
  const mayDiffer =
    /replacement|parsing regexp/.test(whole) && texts.some((it) => PATTERN_IN_SELECT.test(it))
  if (!mayDiffer) return new FluxFailure(problem)
  return new Failure({ ...problem, remedy: "The cluster's older kustomize may build it." })
}

/** For a repeated key, kustomize names no file, and counts the lines of a text of its own. */
function repeatedKeyIn(error: string, sources: ReadonlyMap<string, Buffer>): Place | undefined {
  const key = /mapping key "(.+?)" already defined/.exec(error)?.[1]
  if (!key) return undefined
  for (const [path, source] of sources) {
    const text = source.toString()
    const repeat = parseAllDocuments(text.includes(key) ? text : '')
      .flatMap(({ errors }) => errors)
      .find(({ code, pos }) => code === 'DUPLICATE_KEY' && text.startsWith(key, pos[0]))
    if (repeat) return { path, line: repeat.linePos?.[0].line }
  }
  return undefined
}

/** An error names the folders that it passed through, outermost first, and then the file. */
function placeOf(
  error: string,
  core: string | undefined,
  top: string,
  sources: ReadonlyMap<string, Buffer>,
): Place | undefined {
  const last = (pattern: RegExp): string | undefined => [...error.matchAll(pattern)].at(-1)?.[1]
  const folder = last(/(?:accumulation of|make target for) path '([^']+)'/g) ?? top
  const file = last(/in File: ([^\s'"]+)/g) ?? last(/resources from '([^']+)'/g) ?? ''
  const path = posix.join(folder, file)
  const source = sources.get(path)?.toString()
  if (source !== undefined) {
    // kustomize counts lines from the start of the document, and does not say which one it is.
    const line = Number(/line (\d+)/.exec(core ?? '')?.[1])
    return { path, line: line && !/\n---/.test(source) ? line : undefined }
  }
  const kustomization = [...sources.keys()].find(
    (it) => posix.dirname(it) === folder && /^kustomization(\.ya?ml)?$/i.test(posix.basename(it)),
  )
  return kustomization ? { path: kustomization } : undefined
}
