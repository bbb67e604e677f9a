import { posix } from 'node:path'
import { Failure } from '../../../core/problem.js'
import { lazy, Memo } from '../../../services/cache.js'
import { parseObject } from '../../../services/http/answers.js'
import { findProgram } from '../../../services/git/programs.js'
import type { FieldPath } from '../../objects.js'
import { objectOf, toYaml } from '../go-yaml.js'
import type { PrivateCopies } from '../private-copy.js'
import { flawFailure, helmFailure } from './helm-errors.js'
import { type Made, readOutput } from './output.js'
import type { Package } from './package.js'
import { agreed, atAnotherTime, Templates, USES_CHANCE, withOnlyApis } from './templates.js'
import type { Values } from './values.js'

const DRAFT = /^https?:\/\/json-schema\.org\/(draft-0[467]\/|draft\/20(19-09|20-12)\/)?schema#?$/

export interface Installation extends Values {
  readonly name: string
  readonly namespace: string
  readonly checksSchema: boolean
  readonly kubernetesVersion?: string
  /** Each `group/version` and `group/version/Kind` that the cluster is known to serve. */
  readonly apis: readonly string[]
}

export class Helm {
  readonly #outputs = new Memo<Promise<Made[]>>()
  readonly #templates = new Memo<Templates>()
  readonly #program = lazy(async () => {
    const program = await findProgram('helm', this.copies.machine.path)
    if (program) return program
    throw new Failure({ message: 'helm is not on PATH.', remedy: 'Install it in an earlier step.' })
  })

  constructor(private readonly copies: PrivateCopies) {}

  templatesOf({ digest, files }: Package): Templates {
    return this.#templates.get(digest, () => new Templates(files))
  }

  /** A failure names its file by the path from the chart's folder. */
  template(chart: Package, installation: Installation): Promise<Made[]> {
    return this.#outputs.get(JSON.stringify([chart.digest, installation]), async () => {
      const templates = this.templatesOf(chart)
      const values = toYaml(installation.values)
      const mayVary = templates.has(USES_CHANCE) || templates.passesToTpl(USES_CHANCE, values)
      const [first, second] = await Promise.all([
        this.#run(chart, installation, (text) => text),
        mayVary ? this.#run(chart, installation, atAnotherTime).catch(() => []) : undefined,
      ])
      const asking = templates.askingForObjects(values)
      // If chance even decides which objects there are, none of them is sure.
      const isUnsure = second !== undefined && second.length !== first.length
      return first.map((made, index) => {
        const fields: FieldPath[] = []
        const other = isUnsure ? undefined : second?.[index]?.content
        return {
          ...made,
          content: other ? objectOf(agreed(made.content, other, fields)) : made.content,
          ...(fields.length > 0 && { randomFields: fields }),
          ...((isUnsure || asking.has(posix.basename(made.template))) && {
            dependsOnCluster: true,
          }),
        }
      })
    })
  }

  async #run(
    chart: Package,
    installation: Installation,
    rewrite: (template: string) => string,
  ): Promise<Made[]> {
    const { name, namespace, values, integers, checksSchema, kubernetesVersion, apis } =
      installation
    const templates = this.templatesOf(chart)
    const served = new Set(apis)
    const files = new Map<string, Buffer | string>([['values.json', rewrite(toYaml(values))]])
    for (const [path, content] of chart.files) {
      const template = templates.texts.get(path)
      if (/(^|\/)values\.schema\.json$/i.test(path)) {
        const schema = checksSchema && selfContained(content.toString())
        if (schema) files.set(`chart/${path}`, schema)
      } else {
        const text = template ? withOnlyApis(template, served) : templates.snippets.get(path)
        files.set(`chart/${path}`, text ? rewrite(text) : content)
      }
    }
    const flags = [
      ...[`--namespace=${namespace}`, '--values=values.json', '--include-crds', '--skip-tests'],
      ...integers.map((setting) => `--set=${setting}`),
      ...(kubernetesVersion ? [`--kube-version=${kubernetesVersion}`] : []),
      ...(apis.length > 0 ? [`--api-versions=${apis.join()}`] : []),
    ]
    const args = ['template', ...flags, '--', name, './chart']
    const printed = await this.copies.run(await this.#program(), args, files)
    if (printed.code !== 0) throw helmFailure(printed, chart, templates, installation)
    const { objects, flaw } = readOutput(printed.stdout)
    if (flaw) throw flawFailure(flaw, templates, installation)
    return objects
  }
}

/** The schema written anew, or nothing if it could make helm read another file or a URL. */
function selfContained(text: string): string | undefined {
  const schema = parseObject(text)
  let isContained = schema !== undefined
  const written = JSON.stringify(schema, (key, value: unknown) => {
    if (typeof value !== 'string') return value
    if (/^\$\w*ref$/i.test(key)) isContained &&= value.startsWith('#')
    if (key === '$schema') isContained &&= DRAFT.test(value)
    return value
  })
  return isContained ? written : undefined
}
