import type { BuildInputs } from './build-inputs.js'
import { envsubst, type Value } from './envsubst.js'
import { toYaml } from './go-yaml.js'
import { variablesIn } from './post-build.js'

/** Objects of a kind, or those of them that have this name. A CRD goes by its group. */
export interface Topic {
  readonly kind: string
  readonly name?: string
}

const KUSTOMIZATION_API = /kustomize\.toolkit\.fluxcd\.io\/v\d/
/** With these, an object may get a name that stands in no file. */
const RENAMING = ['namePrefix', 'nameSuffix', 'replacements', 'vars', 'transformers']
const GENERATORS: Record<string, string> = {
  ConfigMap: 'configmapgenerator',
  Secret: 'secretgenerator',
}

/** One file's text, whatever escapes or encoding it is written in. */
class Text {
  readonly #text: string
  #words?: ReadonlySet<string>
  #expressions?: readonly string[]
  readonly hasKustomizations: boolean

  constructor(written: string) {
    this.#text = written
      .replace(/\0|\\\r?\n\s*/g, '')
      .replace(/\\+(?:x|u00|U000000)([\da-f]{2})/gi, (_, code: string) =>
        String.fromCharCode(parseInt(code, 16)),
      )
      .replaceAll('\\/', '/')
      .replace(/\\[nrt]/g, ' ')
    this.hasKustomizations = KUSTOMIZATION_API.test(this.#text)
  }

  has(word: string): boolean {
    return (this.#words ??= new Set(this.#text.toLowerCase().split(/[^\w.-]+/))).has(word)
  }

  /** Each run of characters that holds a variable. */
  get expressions(): readonly string[] {
    const runs = (): string[] => this.#text.split(/\s+/).filter((run) => run.includes('${'))
    return (this.#expressions ??= this.#text.includes('${') ? [...new Set(runs())] : [])
  }
}

const TEXTS = new WeakMap<Buffer, Text>()

function textOf(file: Buffer): Text {
  const text = TEXTS.get(file) ?? new Text(file.toString())
  TEXTS.set(file, text)
  return text
}

/**
 * What a build may declare or refer to, told from the words of its inputs without building it.
 * It errs only towards yes.
 */
export class Mentions {
  private constructor(
    private readonly texts: readonly Text[],
    private readonly isRenaming: boolean,
  ) {}

  static of({ files, kustomizations, sources }: BuildInputs): Mentions {
    const written = [...kustomizations.values()]
    const read = [...sources].flatMap(([path, file]) => (files.has(path) ? textOf(file) : []))
    return new Mentions(
      [new Text(toYaml(written)), ...read],
      written.some((file) => RENAMING.some((field) => file[field])),
    )
  }

  get variables(): string[] {
    return variablesIn(this.texts.flatMap(({ expressions }) => expressions).join(' '))
  }

  /** Adds the words that substitution makes. */
  with(values: ReadonlyMap<string, Value>): Mentions {
    let { isRenaming } = this
    const made = this.texts
      .flatMap(({ expressions }) => expressions)
      .map((expression) => {
        try {
          return envsubst(expression, (name) => values.get(name)).text
        } catch {
          isRenaming = true
          return variablesIn(expression)
            .map((name) => String(values.get(name)))
            .join(' ')
        }
      })
    return new Mentions([...this.texts, new Text(made.join(' '))], isRenaming)
  }

  get hasKustomizations(): boolean {
    return this.texts.some(({ hasKustomizations }) => hasKustomizations)
  }

  has({ kind, name = '' }: Topic): boolean {
    const hasWord = (word = ''): boolean => this.texts.some((text) => text.has(word))
    const words = this.isRenaming ? [] : (name.toLowerCase().match(/[\w.-]+/g) ?? [])
    const generator = GENERATORS[kind]
    return (
      words.every(hasWord) &&
      (hasWord(kind.toLowerCase()) || (generator !== undefined && hasWord(generator)))
    )
  }
}
