import { randomBytes } from 'node:crypto'
import { posix } from 'node:path'
import type { BuildInputs } from './build-inputs.js'
import { splitDocuments, toYaml } from './go-yaml.js'
import type { Files } from './private-copy.js'

// Starting kustomize and loading Kubernetes' schema take far longer than a small build, so small
// builds share a process. Each gets a name prefix of its own, which keeps their objects apart, and
// which shows wherever kustomize has made one refer to another. Such a build is then run alone.

/** kustomize's time grows with the square of the objects in a process. */
const MAX_OBJECTS = 300
const MAX_OBJECTS_EACH = 40

/** These work on the whole process, or only in its top file. */
const GLOBAL_FIELDS = ['openapi', 'buildMetadata', 'sortOptions', 'vars', 'configurations', 'crds']
/** With these, a name that an object refers to could be resolved otherwise than alone. */
const RENAMING = ['namePrefix', 'nameSuffix']
const UNUSUAL_REFERRERS = /RoleBinding|WebhookConfiguration|APIService|CustomResourceDefinition/

const NAMESPACE = /kind"?: *["']?Namespace\b/
const OWN_FOLDER = /^ {6}(?:path|configuredIn): (\d+)\/source\//m

/** Nothing, if it must have a process of its own. */
function objectsIn({ top, kustomizations, files, sources }: BuildInputs): number | undefined {
  const isPlain = [...kustomizations].every(([path, file]) =>
    [...GLOBAL_FIELDS, 'transformers', ...(path === top ? [] : RENAMING)].every((it) => !file[it]),
  )
  if (!isPlain) return undefined
  const text = [...files].map((path) => sources.get(path)).join('\n')
  const count = text.split('apiVersion').length
  return count > MAX_OBJECTS_EACH || UNUSUAL_REFERRERS.test(text) ? undefined : count
}

/** Groups the builds that can share a process. The others are groups of one. */
export function batchesOf<T extends { readonly inputs: BuildInputs }>(builds: readonly T[]): T[][] {
  const alone: T[][] = []
  const shared: T[][] = []
  let room = 0
  for (const build of builds) {
    const objects = builds.length > 1 ? objectsIn(build.inputs) : undefined
    if (objects === undefined) alone.push([build])
    else if (objects <= room) {
      shared.at(-1)?.push(build)
      room -= objects
    } else {
      shared.push([build])
      room = MAX_OBJECTS - objects
    }
  }
  return [...shared, ...alone]
}

export class Batch {
  readonly #mark = `z${randomBytes(4).toString('hex')}z`
  /** All but the top kustomization file, which must list `resources`. */
  readonly files = new Map<string, Buffer | string>()
  readonly resources: string[] = []
  /** For each build, the folder that holds the repository's files. */
  readonly roots: string[] = []

  add(folder: string, files: Files): void {
    const own = String(this.resources.length)
    this.resources.push(own)
    // Making folders is slow, so builds share them. A Namespace takes no prefix, so only a folder
    // of its own tells which build it is from.
    const canShare = [...files].every(([path, content]) => {
      const other = this.files.get(`source/${path}`)
      return (other ?? content) === content && !NAMESPACE.test(content.toString())
    })
    const root = canShare ? 'source' : `${own}/source`
    this.roots.push(root)
    const wrapper = {
      namePrefix: `${this.#mark}${own}-`,
      resources: [posix.join(canShare ? '../source' : 'source', folder)],
    }
    this.files.set(`${own}/kustomization.yaml`, toYaml(wrapper))
    for (const [path, content] of files) this.files.set(`${root}/${path}`, content)
  }

  /** Each build's documents, or nothing for one whose documents might differ alone. */
  split(output: string): (string[] | undefined)[] {
    const builds = this.resources.map((): string[] => [])
    const prefix = new RegExp(`^metadata:\\n(?:(?: .*)?\\n)*?  name: ${this.#mark}(\\d+)-`, 'm')
    for (const text of splitDocuments(output)) {
      const own = (prefix.exec(text) ?? OWN_FOLDER.exec(text))?.[1]
      if (!builds[Number(own)]?.push(text)) return builds.map(() => undefined)
    }
    // Without its prefix, a name such as `1` or `no` would need quotes.
    const needsQuotes = new RegExp(
      `${this.#mark}\\d+-(?![a-z$])|${this.#mark}\\d+-(y|n|yes|no|on|off|true|false|null)$`,
      'im',
    )
    return builds.map((documents, own) => {
      const plain = documents.map((text) => text.replaceAll(`${this.#mark}${own}-`, ''))
      const isSure =
        !plain.some((text) => text.includes(this.#mark)) && !needsQuotes.test(documents.join(''))
      return isSure ? plain : undefined
    })
  }
}
