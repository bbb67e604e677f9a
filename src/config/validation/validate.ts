import * as z from 'zod'
import { didYouMean, type Problems, quoted } from '../problems.js'
import { locate, type Path, toPlain, type Tree } from '../tree.js'

/** One problem that zod found, and the path to the value that has it. */
interface Finding {
  readonly path: Path
  readonly message: string
}

/**
 * Reports what the schema refuses, and gives what is left without the faulty values, so that the
 * checks across fields can still add their own problems. Valid input is parsed once.
 */
export function validate<T>(schema: z.ZodType<T>, tree: Tree, problems: Problems): T | undefined {
  const faulty = new Set<Tree>()
  function parse(report?: Problems): T | undefined {
    if (faulty.has(tree)) return undefined
    const { data, error } = schema.safeParse(toPlain(tree, faulty), {
      error: messageOf,
      jitless: true,
    })
    for (const { path, message } of error?.issues.flatMap(findingsOf) ?? []) {
      const value = locate(tree, path)
      faulty.add(value)
      if (!isAllPlaceholder(value)) report?.add(value.at, message)
    }
    return data
  }
  // Leaving out a value can spoil its parent, as when it was the only kustomization.
  return parse(problems) ?? parse() ?? parse()
}

/** A value made only of cluster placeholders is checked once they are filled in for a cluster. */
export function isAllPlaceholder({ pieces }: Tree): boolean {
  return pieces?.every((it) => typeof it !== 'string' && it.name.startsWith('cluster.')) ?? false
}

function findingsOf(issue: z.core.$ZodIssue): Finding[] {
  const { path, message } = issue
  if (issue.code === 'unrecognized_keys') {
    const messages = message.split('\n')
    return issue.keys.map((key, index) => ({
      path: [...path, key],
      message: messages[index] ?? '',
    }))
  }
  if (issue.code === 'invalid_union') {
    const hasItsShape = (issues: z.core.$ZodIssue[]): boolean =>
      !issues.some((inner) => inner.code === 'invalid_type' && inner.path.length === 0)
    const branch = issue.errors.find(hasItsShape) ?? issue.errors.at(-1)
    if (branch) {
      return branch.flatMap((inner) => findingsOf({ ...inner, path: [...path, ...inner.path] }))
    }
  }
  return [{ path, message }]
}

function messageOf(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject) {
    const known = Object.keys(issue.inst.shape)
    return issue.keys.map((key) => unknownField(key, known)).join('\n')
  }
  if (issue.code !== 'invalid_type') return undefined
  if (issue.input === undefined) return `Needs the field ${quoted(String(issue.path?.at(-1)))}.`
  if (issue.expected === 'array') return 'Must be a list.'
  if (issue.expected !== 'string') {
    if (issue.input === null) return 'Cannot be null. Write {} for the defaults, or leave it out.'
    return Array.isArray(issue.input)
      ? 'Must be a mapping ("key: value" lines), not a list. Leave out the dashes, and make each name a key.'
      : 'Must be a mapping ("key: value" lines), not a single value.'
  }
  if (issue.input === null) return 'Cannot be null.'
  if (Array.isArray(issue.input)) {
    return 'Must be a single value, not a list. If the brackets are part of it, put it in quotes.'
  }
  return 'Must be a single value, not a mapping. Settings are flat (a.b.c: value), and text in braces needs quotes.'
}

const CREDENTIAL = /^(?:https-?key|ssh-?private-?key)$/i

/**
 * Advice on fields that people bring from the flat inputs, a template, `az … show` or Flux's own
 * manifests. Each list is for the mapping that has the field which names it.
 */
const ADVICE: Record<string, readonly (readonly [RegExp, string])[]> = {
  apiVersion: [
    [/^properties$/i, 'Move its fields up one level.'],
    [/^name$/i, "A resource's name is its key."],
    [
      /^(?:id|systemData|errorMessage|(?:compliance|provisioning)State|currentVersion)$/i,
      'Azure reports it, and it cannot be set.',
    ],
  ],
  gitRepository: [
    [/^(?:url|sync-?interval|https-?user)$/i, 'It belongs in the source, such as gitRepository.'],
    [/^(?:branch|tag|semver|commit)$/i, 'It belongs in gitRepository.repositoryRef.'],
    [CREDENTIAL, 'It belongs in configurationProtectedSettings, as httpsKey or sshPrivateKey.'],
  ],
  repositoryRef: [[/^(?:branch|tag|semver|commit|digest)$/i, 'It belongs in repositoryRef.']],
  httpsUser: [[CREDENTIAL, 'It belongs in configurationProtectedSettings, beside gitRepository.']],
  postBuild: [
    [
      /^targetNamespace$/i,
      "Azure's kustomizations have none. Set namespace in kustomization.yaml.",
    ],
  ],
}

function unknownField(key: string, known: readonly string[]): string {
  const same = known.find((name) => name.toLowerCase() === key.toLowerCase())
  if (same) return `Duplicate key: ${same} is also given in another letter case.`
  const advice = known.flatMap((name) => ADVICE[name] ?? []).find(([keys]) => keys.test(key))
  const hint = advice
    ? ` ${advice[1]}`
    : didYouMean(key, known) || ` The fields here are ${known.join(', ')}.`
  return `Unknown field ${quoted(key)}.${hint}`
}
