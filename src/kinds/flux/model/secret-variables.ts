import { Failure, type Problem } from '../../../core/problem.js'
import { Secret } from '../../../core/secret.js'
import { input } from '../../../core/wording.js'
import type { Settings } from '../../fields.js'
import type { Configuration, FluxSpec, Kustomization } from './configuration.js'

// Secret postBuild variables share one Kubernetes Secret with the source's credential.

export const VARIABLE_NAME = /^[A-Za-z_]\w*$/

/** The protected settings that Azure or Flux takes for the source's credential. */
export const CREDENTIAL_KEYS = [
  'httpsKey',
  'sshPrivateKey',
  'bucketSecretKey',
  'username',
  'password',
  'bearerToken',
  'identity',
  'known_hosts',
  'githubAppID',
  'githubAppInstallationID',
  'githubAppPrivateKey',
]

/** The Secret in which Azure keeps a configuration's protected settings. */
export function protectedSecretName(configuration: string): string {
  return `${configuration}-protected-parameters`
}

type Sources = NonNullable<Kustomization['postBuild']>['substituteFrom']

function isOwnSecret(spec: FluxSpec, { kind, name }: { kind: string; name: string }): boolean {
  return kind === 'Secret' && name === protectedSecretName(spec.name)
}

/** An empty variable is not sent, and so keeps its live value. */
export function protectedSettingsOf(spec: FluxSpec): Settings<Secret> {
  const variables = Object.entries(spec.substituteSecrets ?? {})
  return {
    ...spec.configurationProtectedSettings,
    ...Object.fromEntries(variables.filter(([, value]) => value?.reveal() !== '')),
  }
}

export function secretVariableNames({ substituteSecrets = {} }: FluxSpec): string[] {
  return Object.keys(substituteSecrets).filter((name) => substituteSecrets[name])
}

/** Laid over a kustomization, it makes that read the spec's secret variables. */
export function readingSecrets(spec: FluxSpec, { postBuild }: Kustomization): object {
  const names = secretVariableNames(spec)
  if (names.length === 0) return {}
  const name = protectedSecretName(spec.name)
  const sources = postBuild?.substituteFrom ?? []
  const isRead = sources.some((source) => isOwnSecret(spec, source))
  return {
    postBuild: {
      // Flux prefers a plain variable to a Secret's.
      substitute: Object.fromEntries(names.map((variable) => [variable, null])),
      // Not optional: without the Secret, the build must fail and not deploy empty values.
      substituteFrom: isRead ? sources : [...sources, { kind: 'Secret', name }],
    },
  }
}

/** What a read shows of a configuration's Secret. */
interface Live {
  readonly configuration: Configuration
  readonly protectedKeys: readonly string[]
}

/** The secret variables that are given empty, and are known to have no live value. */
function emptySecretNames(spec: FluxSpec, live: Live | undefined): string[] {
  const listed = live?.protectedKeys ?? []
  if (live && listed.length === 0 && readsSecret(spec, live.configuration)) return []
  return secretVariableNames(spec).filter(
    (name) => spec.substituteSecrets?.[name]?.reveal() === '' && !listed.includes(name),
  )
}

function readsSecret(spec: FluxSpec, { kustomizations }: Configuration): boolean {
  return Object.values(kustomizations).some(({ postBuild }) =>
    postBuild?.substituteFrom?.some((source) => isOwnSecret(spec, source)),
  )
}

export function emptySecretProblem(spec: FluxSpec, live: Live | undefined): Problem | undefined {
  const names = emptySecretNames(spec, live).join(', ')
  if (!names) return undefined
  return {
    message: `The secret variable ${names} is empty and has no live value, so Flux would put nothing in its place.`,
    remedy: 'Set its GitHub secret and pass it to this run, or take the variable out.',
  }
}

/**
 * The names in the configuration's Secret after a write of the spec, so that any other variable is
 * known to be unset. Nothing, where earlier runs may have left variables that Azure no longer lists.
 */
export function secretKeysAfter(spec: FluxSpec, live: Live | undefined): string[] | undefined {
  const isOurs = spec.owner ?? (!live || !readsSecret(spec, live.configuration))
  if (!spec.substituteSecrets || (!isOurs && emptySecretNames(spec, live).length === 0)) {
    return undefined
  }
  const given = protectedSettingsOf(spec)
  const keys = new Set([...(live?.protectedKeys ?? []), ...Object.keys(given)])
  return [...keys].filter((key) => given[key] !== null)
}

/** For the manifest check: with `keys`, the configuration's Secret as variables of unknown value. */
export function withSecretsNamed(
  spec: FluxSpec,
  keys: readonly string[] | undefined,
  substitute: Readonly<Record<string, string | Secret>>,
  substituteFrom: Sources,
): { substitute: typeof substitute; substituteFrom: Sources } {
  const others = substituteFrom?.filter((source) => !isOwnSecret(spec, source))
  if (!keys || others?.length === substituteFrom?.length) return { substitute, substituteFrom }
  // With no variable at all, the check would take the text as it stands.
  const secrets = [...keys, '_'].map((name) => [name, new Secret('')])
  return { substitute: { ...Object.fromEntries(secrets), ...substitute }, substituteFrom: others }
}

/** `unsent` are the protected settings that the cluster holds and the spec does not give. */
export function checkSecretVariables(spec: FluxSpec, unsent: readonly string[]): void {
  if (!spec.substituteSecrets) return
  const credentials = unsent.filter((key) => CREDENTIAL_KEYS.includes(key))
  if (credentials.length > 0) {
    throw new Failure({
      message: `The source signs in with the protected setting ${credentials.join(', ')}, which this step does not give. Azure may drop it when it gets the secret variables, and could not give it back.`,
      remedy: `Give it in the same step, as ${input('https-key')}, ${input('ssh-private-key')} or in ${input('protected-settings')}. If the source no longer needs it, set it to null in ${input('protected-settings')}.`,
    })
  }
  const given = Object.entries(spec.configurationProtectedSettings ?? {})
  const keys = [...unsent, ...given.flatMap(([key, value]) => (value ? key : []))]
  const unfit = keys.filter((key) => !VARIABLE_NAME.test(key))
  if (unfit.length === 0 || secretVariableNames(spec).length === 0) return
  throw new Failure({
    message: `With secret variables, Flux reads every protected setting as a variable, and refuses the name ${unfit.join(', ')}.`,
    remedy: "Keep the source's credential in a Secret of your own, and name it in `localAuthRef`.",
  })
}
