import { Failure } from '../../../core/problem.js'
import type { Secret } from '../../../core/secret.js'
import { input } from '../../../core/wording.js'
import type { Settings } from '../../fields.js'
import type { FluxSpec, Kustomization } from './configuration.js'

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

/**
 * For the manifest check. A preview's Secret holds what its step gives, so each other variable is
 * known to be unset. The Secret of any other configuration may hold variables of earlier runs.
 */
export function withSecretsNamed(
  spec: FluxSpec,
  substitute: Readonly<Record<string, string | Secret>>,
  substituteFrom: Sources,
): { substitute: typeof substitute; substituteFrom: Sources } {
  const others = substituteFrom?.filter((source) => !isOwnSecret(spec, source))
  if (!spec.owner || !spec.substituteSecrets || others?.length === substituteFrom?.length) {
    return { substitute, substituteFrom }
  }
  const given = { ...spec.configurationProtectedSettings, ...spec.substituteSecrets }
  const secrets = Object.entries(given).flatMap(([name, value]) => (value ? [[name, value]] : []))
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
