import { posix } from 'node:path'
import { isSameRepository } from '../../core/git-url.js'
import { Failure } from '../../core/problem.js'
import { input } from '../../core/wording.js'
import { Memo } from '../../services/cache.js'
import type { ArtifactReference, Fetcher } from '../../services/downloads/fetcher.js'
import { NotPublished } from '../../services/downloads/not-published.js'
import { type Snapshot, snapshotInMemory } from '../../services/git/snapshot.js'
import type { JsonObject } from '../objects.js'
import { Artifact } from './artifact.js'
import { dependsOn } from './config-maps.js'
import type { Configuration } from './declared.js'
import { listOf, objectOf, textOf } from './go-yaml.js'
import { FluxFailure } from './outcome.js'
import type { Applied } from './post-build.js'
import { parseRemoteBase } from './remote-base.js'

/** The fields of a source that decide which files it gives. */
const CONTENT_FIELDS = [
  ...['url', 'ref', 'type', 'insecure', 'ignore', 'include', 'layerSelector', 'sparseCheckout'],
  ...['bucketName', 'endpoint', 'prefix'],
]

/** The sources, ConfigMaps and Secrets that one commit declares, for what refers to them. */
export class Declarations {
  readonly #objects = new Map<string, Applied>()

  add(one: Applied): void {
    const { apiVersion, kind, namespace, name } = one.object
    if (apiVersion === 'v1' || apiVersion.startsWith('source.toolkit.fluxcd.io/')) {
      this.#objects.set(`${kind} ${namespace}/${name}`, one)
    }
  }

  /** `namespace` is that of the object that holds the reference. */
  find(reference: JsonObject, namespace: string): Applied | undefined {
    return this.#objects.get(labelOfReference(reference, namespace))
  }
}

export function labelOfReference({ kind, name, namespace }: JsonObject, fallback: string): string {
  return `${String(kind)} ${textOf(namespace) ?? fallback}/${String(name)}`
}

export function undeclared(label: string): Failure {
  return new Failure({
    message: `${label} is not among the manifests, so its address is not known.`,
    remedy: 'Declare it in this source, so that what comes from it can be checked.',
  })
}

/** Equal for sources that give the same files. */
export function contentOf(source: Applied | undefined): JsonObject {
  const spec = objectOf(source?.whole.spec)
  return Object.fromEntries(CONTENT_FIELDS.map((field) => [field, spec[field]]))
}

/** A second GitRepository for the branch that is being checked gets this very commit. */
export function isThisRepository({ object, whole }: Applied, own: Configuration): boolean {
  const { url, ref, include } = objectOf(whole.spec)
  const { branch = 'master', tag, semver, commit, name } = objectOf(ref)
  const followed = textOf(name)?.replace(/^refs\/heads\//, '') ?? String(branch)
  return (
    object.kind === 'GitRepository' &&
    isSameRepository(textOf(url), own.repository?.url ?? '') &&
    !(tag || semver || commit || include) &&
    (own.repository?.branches.includes(followed) ?? false)
  )
}

/** What a remote entry of a kustomization file leads to. */
export interface RemoteFiles {
  readonly snapshot: Snapshot
  /** Of the file or folder, within them. */
  readonly path: string
}

/** Fetches what lies outside the configuration's source. Nothing is loaded before the first fetch. */
export class Sources {
  readonly #snapshots = new Memo<Promise<Snapshot>>()
  readonly #remotes = new Memo<Promise<RemoteFiles>>()

  constructor(private readonly loadFetcher?: () => Promise<Fetcher>) {}

  /** The files of a GitRepository or an OCIRepository. */
  async filesOf(source: Applied): Promise<Artifact> {
    const spec = objectOf(source.whole.spec)
    const key = JSON.stringify([source.object.kind, contentOf(source), isPrivate(spec)])
    const snapshot = await this.#snapshots.get(key, async () => {
      if (source.object.kind === 'OCIRepository') return unpacked(await this.layerOf(source))
      const url = urlOf(source, 'GitRepository')
      if (listOf(spec.include).length > 0) {
        throw new Failure({ message: 'Its GitRepository includes others, which are not read.' })
      }
      const [commit, name, semver, tag, branch] = ['commit', 'name', 'semver', 'tag', 'branch'].map(
        (field) => textOf(objectOf(spec.ref)[field]),
      )
      const plain = tag ? `refs/tags/${tag}` : `refs/heads/${branch ?? 'master'}`
      const reference = { commit, semver, name: name ?? (semver ? undefined : plain) }
      return this.#fetch((fetcher) => fetcher.commit(url, reference))
    })
    return Artifact.of(snapshot, textOf(spec.ignore))
  }

  /** The layer that an OCIRepository selects. */
  layerOf(source: Applied): ReturnType<Fetcher['artifact']> {
    const spec = objectOf(source.whole.spec)
    const [digest, semver, semverFilter, tag] = ['digest', 'semver', 'semverFilter', 'tag'].map(
      (field) => textOf(objectOf(spec.ref)[field]),
    )
    const reference = {
      ...{ digest, semver, semverFilter, tag },
      mediaType: textOf(objectOf(spec.layerSelector).mediaType),
      isInsecure: spec.insecure === true,
    }
    const url = urlOf(source, 'OCIRepository')
    return this.#fetch((fetcher) => fetcher.artifact(url, reference), isPrivate(spec))
  }

  /** The files of the configuration's own OCI source. */
  artifactAt(url: string, reference: ArtifactReference, isPrivate: boolean): Promise<Snapshot> {
    return this.#snapshots.get(JSON.stringify([url, reference]), async () =>
      unpacked(await this.#fetch((fetcher) => fetcher.artifact(url, reference), isPrivate)),
    )
  }

  chartIn(repository: Applied, name: string, range: string): Promise<Buffer> {
    const spec = objectOf(repository.whole.spec)
    const url = urlOf(repository, 'HelmRepository')
    if (url.startsWith('oci://') !== (spec.type === 'oci')) {
      throw new FluxFailure({
        message: `The \`type\` of HelmRepository ${repository.object.name} does not fit its \`url\`.`,
        remedy: 'Give `type: oci` with an `oci://` address, and with no other.',
      })
    }
    const isInsecure = spec.insecure === true
    return this.#fetch((fetcher) => fetcher.chart(url, name, range, isInsecure), isPrivate(spec))
  }

  /** Flux takes a dependency's credentials from any HelmRepository with its address. */
  dependency(url: string, name: string, range: string): Promise<Buffer> {
    return this.#fetch((fetcher) => fetcher.chart(url, name, range), url.startsWith('oci://'))
  }

  /** As kustomize reads an address: as a file or, where a folder may stand, in a Git repository. */
  remote(address: string, mayBeFolder: boolean): Promise<RemoteFiles> {
    const fetch = async (fetcher: Fetcher): Promise<RemoteFiles> => {
      const base = mayBeFolder ? parseRemoteBase(address) : undefined
      if (!base || base.mayBeFile) {
        const file = await fetcher.file(address).catch((error: unknown) => {
          if (!base || !(error instanceof NotPublished)) throw error
        })
        // A Git host answers with a web page for the address of a repository.
        if (file && !(base && /^\s*</.test(file.toString('utf8', 0, 100)))) {
          const path = posix.basename(new URL(address).pathname).replace(/[^\w.-]|^\.*$/g, '_')
          return { snapshot: snapshotInMemory(new Map([[path, file]])), path }
        }
      }
      const { url = '', ref = '', path = '.' } = base ?? {}
      const reference = /^[\da-f]{40}$/i.test(ref) ? { commit: ref } : { name: ref || undefined }
      return { snapshot: await fetcher.commit(url, reference), path }
    }
    return this.#remotes.get(`${mayBeFolder} ${address}`, () => this.#fetch(fetch))
  }

  async #fetch<T>(fetch: (fetcher: Fetcher) => Promise<T>, isPrivate = false): Promise<T> {
    if (!this.loadFetcher) {
      throw new Failure({ message: `Nothing is fetched under ${input('manifest-hosts', 'none')}.` })
    }
    try {
      return await fetch(await this.loadFetcher())
    } catch (error) {
      if (!(error instanceof NotPublished)) throw error
      // A host may hide from us what it shows to the cluster's credential.
      throw isPrivate && error.mayBeHidden ? error : new FluxFailure(error.problem)
    }
  }
}

function isPrivate({
  secretRef,
  serviceAccountName,
  certSecretRef,
  provider,
}: JsonObject): boolean {
  return (
    Boolean(secretRef ?? serviceAccountName ?? certSecretRef) ||
    (provider ?? 'generic') !== 'generic'
  )
}

function urlOf(source: Applied, kind: string): string {
  const { object, whole } = source
  const label = `${object.kind} ${object.namespace}/${object.name}`
  if (object.kind !== kind) throw new Failure({ message: `${label} cannot be read from here.` })
  if (dependsOn(contentOf(source), object.unknownVariables)) {
    throw new Failure({ message: `${label} uses a variable whose value is in the cluster.` })
  }
  return textOf(objectOf(whole.spec).url) ?? ''
}

async function unpacked({
  content,
  digest,
}: {
  content: Buffer
  digest: string
}): Promise<Snapshot> {
  const { Unpacker } = await import('../../services/downloads/archive.js')
  return snapshotInMemory(new Unpacker().unpack(content), digest.replace('sha256:', ''))
}
