import { didYouMean, type Problems, quoted } from '../../../config/problems.js'
import { childOf, childrenOf, type Tree } from '../../../config/tree.js'
import type { CheckedSpec, Complain } from '../../kind.js'
import type { FluxSpec } from '../model/configuration.js'
import { CREDENTIAL_KEYS, VARIABLE_NAME } from '../model/secret-variables.js'
import type { FluxEntry } from './configuration.js'
import { fluxNameProblem, joinedNameProblem } from './names.js'
import { checkSource } from './source-checks.js'

interface Dependent {
  readonly dependsOn: readonly string[]
  complain(message: string): void
}

/** What can be wrong with one configuration. `liveName` is the name that it has in Azure. */
export function checkFlux(liveName: string, entry: FluxEntry, complain: Complain): void {
  checkSource(entry, complain)
  checkVariables(entry.substitute, ['substitute'], complain)
  checkVariables(entry.substituteSecrets, ['substituteSecrets'], complain)
  checkSecretNames(entry, complain)
  if (!entry.kustomizations) return
  for (const field of ['path', 'prune'] as const) {
    if (entry[field] === undefined) continue
    complain([field], `Cannot go with kustomizations. Set ${field} in the kustomization itself.`)
  }
  const dependents = new Map<string, Dependent>()
  for (const [name, kustomization] of Object.entries(entry.kustomizations)) {
    const path = ['kustomizations', name]
    const problem =
      fluxNameProblem(name) ??
      (fluxNameProblem(liveName) ? undefined : joinedNameProblem(liveName, name))
    if (problem) complain(path, problem)
    if ((kustomization.name ?? name) !== name) {
      complain([...path, 'name'], 'Must be the same as its key.')
    }
    checkVariables(
      kustomization.postBuild?.substitute,
      [...path, 'postBuild', 'substitute'],
      complain,
    )
    dependents.set(name, {
      dependsOn: kustomization.dependsOn ?? [],
      complain: (message) => complain([...path, 'dependsOn'], message),
    })
  }
  checkDependencies(dependents, 'kustomization of this configuration')
}

function checkVariables(variables: object = {}, path: string[], complain: Complain): void {
  for (const [name, value] of Object.entries(variables)) {
    if (value === null || VARIABLE_NAME.test(name)) continue
    complain(
      [...path, name],
      "Flux's variable names are letters, digits and _, and do not start with a digit.",
    )
  }
}

function checkSecretNames(entry: FluxEntry, complain: Complain): void {
  const plain = [
    entry.substitute,
    ...Object.values(entry.kustomizations ?? {}).map(({ postBuild }) => postBuild?.substitute),
  ]
  for (const [name, value] of Object.entries(entry.substituteSecrets ?? {})) {
    const refuse = (message: string): void => complain(['substituteSecrets', name], message)
    if (CREDENTIAL_KEYS.includes(name)) {
      refuse("The source's credential has this name. Choose another, such as one in capitals.")
    } else if (Object.hasOwn(entry.configurationProtectedSettings ?? {}, name)) {
      refuse('Is also given as a protected setting. Keep one of them.')
    } else if (value && plain.some((variables) => typeof variables?.[name] === 'string')) {
      refuse('Is also given in substitute, whose value Flux would use. Keep one of them.')
    }
  }
}

/** With an empty variable in a path, Flux would apply another folder and prune what is not in it. */
export function checkEmptyPaths(configuration: Tree, problems: Problems): void {
  const kustomizations = childOf(configuration, 'kustomizations')
  for (const owner of [configuration, ...(kustomizations ? childrenOf(kustomizations) : [])]) {
    const path = childOf(owner, 'path')
    if (!path?.emptyVariable) continue
    problems.add(
      path.at,
      `${path.emptyVariable} is empty, so this would be another folder. Is its GitHub variable set?`,
    )
  }
}

/** A configuration whose kustomizations are left out keeps its live ones, which may have any name. */
export function checkWaitFor(
  waitFor: readonly string[],
  configurations: readonly FluxSpec[],
  problems: Problems,
): void {
  const known = new Set(
    configurations.flatMap(({ name, kustomizations = {} }) =>
      Object.keys(kustomizations).flatMap((key) => [key, `${name}/${key}`]),
    ),
  )
  const open = new Set(configurations.filter((it) => !it.kustomizations).map(({ name }) => name))
  for (const entry of waitFor) {
    const [, owner, name] = /^(?:([^/]+)\/)?([a-z0-9.-]+)$/.exec(entry) ?? []
    const mayBeLive = name !== undefined && (owner === undefined ? open.size > 0 : open.has(owner))
    if (known.has(entry) || mayBeLive) continue
    problems.add(
      'wait-for',
      `${quoted(entry)} names no kustomization of this run, as name or configuration/name.${didYouMean(entry, known)}`,
    )
  }
}

/** What can be wrong between the configurations of one run. */
export function checkFluxTogether(configurations: readonly CheckedSpec<FluxSpec>[]): void {
  checkDependencies(
    new Map(
      configurations.map(({ spec, complain }) => [
        spec.name,
        { dependsOn: spec.dependsOn, complain: (message) => complain(['dependsOn'], message) },
      ]),
    ),
    'configuration of this run',
  )
  const owners = new Map<string, FluxSpec[]>()
  for (const { spec, complain } of configurations) {
    for (const name of Object.keys(spec.kustomizations ?? {})) {
      const joined = `${spec.name}-${name}`
      const others = owners.get(joined) ?? []
      const rival = others.find(
        (other) => other.name !== spec.name && mayShareNamespace(spec, other),
      )
      if (rival) {
        complain(
          ['kustomizations', name],
          `Collides with a kustomization of ${quoted(rival.name)}: both are called ${quoted(joined)} in the cluster. Rename one, or give the configurations different namespaces.`,
        )
      }
      owners.set(joined, [...others, spec])
    }
  }
}

/** A namespace that is left out is the live one, which may be any. */
function mayShareNamespace(a: FluxSpec, b: FluxSpec): boolean {
  return a.namespace === undefined || b.namespace === undefined || a.namespace === b.namespace
}

function checkDependencies(dependents: ReadonlyMap<string, Dependent>, what: string): void {
  for (const { dependsOn, complain } of dependents.values()) {
    const unknown = dependsOn.find((name) => !dependents.has(name))
    if (unknown === undefined) continue
    complain(
      `Unknown dependency: ${quoted(unknown)} is no ${what}.${didYouMean(unknown, dependents.keys())}`,
    )
  }
  const cycle = findCycle(dependents)
  if (cycle) dependents.get(cycle[0] ?? '')?.complain(`Dependency cycle: ${cycle.join(' -> ')}.`)
}

/** Depth first with its own stack, since a chain may be longer than the call stack allows. */
function findCycle(dependents: ReadonlyMap<string, Dependent>): string[] | undefined {
  const finished = new Set<string>()
  const trail = new Set<string>()
  const stack = [{ name: '', next: [...dependents.keys()].values() }]
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { value: name } = top.next.next()
    if (name === undefined) {
      finished.add(top.name)
      trail.delete(top.name)
      stack.pop()
    } else if (trail.has(name)) {
      return [...[...trail].slice([...trail].indexOf(name)), name]
    } else if (!finished.has(name)) {
      trail.add(name)
      stack.push({ name, next: (dependents.get(name)?.dependsOn ?? []).values() })
    }
  }
  return undefined
}
