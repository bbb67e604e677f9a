import type { Problem } from '../../core/problem.js'
import { Secret } from '../../core/secret.js'
import type { JsonObject, Kustomization } from '../objects.js'
import { pathInSource } from './artifact.js'
import { dependsOn, valuesOf } from './config-maps.js'
import { UNKNOWN, type Value } from './envsubst.js'
import { listOf, objectOf, textOf } from './go-yaml.js'
import type { Applied } from './post-build.js'
import { OVERLAY_FIELDS } from './top-file.js'

/** A Flux configuration, as far as it decides what a commit gives the cluster. */
export interface Configuration {
  /** The configuration's name, which its GitRepository has too. */
  readonly name: string
  readonly namespace: string
  readonly kustomizations: readonly OwnKustomization[]
  /** The extension's `kustomize-controller.strict-substitution-mode`. */
  readonly isSubstitutionStrict?: boolean
  readonly kubernetesVersion?: string
  /** Its source is an OCI artifact, whose files are not those of the repository. */
  readonly isArtifact?: boolean
  /** The address of its Git source, and the branches that will have the commit. */
  readonly repository?: { readonly url: string; readonly branches: readonly string[] }
}

export interface OwnKustomization {
  /** Its name in the cluster: `<configuration>-<kustomization>` on Azure. */
  readonly name: string
  readonly path: string
  readonly prune: boolean
  readonly force: boolean
  readonly wait?: boolean
  /** The others' `name`. */
  readonly dependsOn?: readonly string[]
  /** A Secret is treated as unknown, and is never revealed. */
  readonly substitute?: Readonly<Record<string, string | Secret>>
  readonly substituteFrom?: readonly { readonly kind: string; readonly name: string }[]
}

/** A kustomization that is yet to be built. */
export interface Declared {
  readonly kustomization: Kustomization
  /** As in a Flux Kustomization. */
  readonly spec: JsonObject
  readonly inlineVariables: ReadonlyMap<string, Value>
  /** Set if it reads another source than the configuration's own. */
  readonly sourceRef?: JsonObject
  /** Why it cannot be built. */
  readonly obstacle?: Problem
  /** It may read any file of the repository. */
  readonly hasUnknownInputs?: boolean
}

export function ownKustomizations({ namespace, kustomizations }: Configuration): Declared[] {
  return kustomizations.map(({ name, path, prune, force, substitute = {}, ...rest }) => ({
    kustomization: {
      id: `${namespace}/${name}`,
      name,
      namespace,
      path: pathInSource(path),
      prune,
      force,
      wait: rest.wait ?? true,
      substituteFrom: rest.substituteFrom,
      dependsOn: rest.dependsOn?.map((other) => `${namespace}/${other}`),
    },
    spec: { postBuild: { substituteFrom: rest.substituteFrom } },
    inlineVariables: new Map(
      Object.entries(substitute).map(([key, it]) => [key, it instanceof Secret ? UNKNOWN : it]),
    ),
  }))
}

/** `namespace` is that of the object that holds the `sourceRef`. */
export function isOwnSource(sourceRef: JsonObject, namespace: string, own: Configuration): boolean {
  return (
    sourceRef.kind === (own.isArtifact ? 'OCIRepository' : 'GitRepository') &&
    sourceRef.name === own.name &&
    (textOf(sourceRef.namespace) ?? namespace) === own.namespace
  )
}

export function nestedKustomization(
  { object, whole }: Applied,
  parent: Kustomization,
  configuration: Configuration,
): Declared | undefined {
  const { apiVersion, kind, name, namespace = '', origin, unknownVariables } = object
  const isFlux = kind === 'Kustomization' && apiVersion.startsWith('kustomize.toolkit.fluxcd.io/')
  if (!isFlux) return undefined

  const spec = objectOf(whole.spec)
  const sourceRef = objectOf(spec.sourceRef)
  const isOurs = isOwnSource(sourceRef, namespace, configuration)
  const unknownField = ['path', 'sourceRef', 'commonMetadata', ...OVERLAY_FIELDS].find((field) =>
    dependsOn(spec[field], unknownVariables),
  )
  let obstacle: Problem | undefined
  if (namespace === '') {
    obstacle = {
      message: 'It has no namespace, so the cluster would not create it.',
      remedy: 'Give it a namespace.',
      file: origin,
    }
  } else if (unknownField) {
    obstacle = {
      message: `Its ${unknownField} depends on a variable whose value is in the cluster.`,
      remedy: 'Set the variable inline, or declare its ConfigMap in the source.',
      file: origin,
    }
  } else if (parent.isRemote) {
    obstacle = {
      message: 'It is in another cluster, whose sources are not known.',
      remedy: "Check it with that cluster's configuration.",
      file: origin,
    }
  }
  return {
    kustomization: {
      id: `${namespace}/${name}`,
      name,
      namespace,
      path: pathInSource(textOf(spec.path) ?? '.'),
      prune: spec.prune === true,
      force: spec.force === true,
      wait: spec.wait === true,
      substituteFrom: listOf(objectOf(spec.postBuild).substituteFrom),
      dependsOn: listOf(spec.dependsOn)
        .map(objectOf)
        .map((other) => `${textOf(other.namespace) ?? namespace}/${textOf(other.name)}`),
      parent: parent.id,
      origin,
      serviceAccountName: textOf(spec.serviceAccountName),
      decrypts: Boolean(spec.decryption),
      isRemote: Boolean(spec.kubeConfig),
      isSuspended: spec.suspend === true,
    },
    spec,
    inlineVariables: valuesOf(objectOf(spec.postBuild).substitute, unknownVariables),
    sourceRef: isOurs ? undefined : sourceRef,
    obstacle,
    hasUnknownInputs: unknownField !== undefined,
  }
}
