import { spawnSync } from 'node:child_process'
import { generateKeyPairSync } from 'node:crypto'
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Ajv } from 'ajv'
import { describe, expect, it } from 'vitest'
import { parse, parseAllDocuments, stringify } from 'yaml'
import { findProgram } from '../sandbox/programs.js'
import { healthyApp } from '../sandbox/sources/manifests.js'
import { generatedFiles } from '../scripts/generated/files.js'
import { INPUT_NAMES } from '../src/commands/inputs/table.js'
import { Problems } from '../src/config/problems.js'
import { readArguments } from '../src/hosts/terminal/flags.js'
import { KINDS } from '../src/kinds/table.js'
import {
  type Given,
  idOf,
  LATE,
  NO_TARGET,
  pem,
  read,
  SUBSCRIPTION,
} from './commands/inputs/read.js'
import {
  fences,
  fencesIn,
  files,
  filesIn,
  pages,
  type Snippet,
  spans,
  textOf,
} from './docs/pages.js'
import { createWorld } from './support/world.js'

interface Use {
  uses: string
  with?: Record<string, unknown>
  secrets?: Record<string, unknown> | 'inherit'
}

const snippets: Snippet[] = [
  ...files
    .filter((file) => /\.ya?ml$/.test(file))
    .map((file) => ({ file, where: file, text: textOf(file) })),
  ...fencesIn('yaml'),
]
const valuesOf = ({ text }: Snippet): unknown[] =>
  parseAllDocuments(text, { logLevel: 'error' }).map((document) =>
    document.errors.length > 0 ? null : document.toJS(),
  )

/** A value that suits an input, field or variable of that name. The first match wins. */
const STAND_INS: [RegExp, string][] = [
  [/^command$/, 'plan'],
  [/^(comment|rollback|prune|suspend|fail-on-drift|skip-offline|force-delete|hold)$/, 'false'],
  [/^(cluster|cluster.id|clusters)$/i, idOf('edge')],
  [/^cluster-tags$/, 'ring=canary'],
  [/^(pull-request|max-.*|waves|.*-time|deadline)$/, '1'],
  [/(ssh|deploy|private).*key/i, pem()],
  [
    /public.?key/i,
    generateKeyPairSync('rsa', { modulusLength: 1024 })
      .publicKey.export({ type: 'spki', format: 'pem' })
      .toString(),
  ],
  [/known.?hosts/i, 'github.com ssh-ed25519 AAAA'],
  [/digest/i, `sha256:${'a'.repeat(64)}`],
  [/subscription|tenant/i, SUBSCRIPTION],
  [/commit|sha\b|revision/i, 'a'.repeat(40)],
  [/url|endpoint|authority/i, 'https://example.com/a'],
]
const standIn = (...hints: string[]) =>
  hints.flatMap((hint) => STAND_INS.find(([pattern]) => pattern.test(hint))?.[1] ?? [])[0] ??
  'value'

function withoutExpressions(given: Record<string, unknown>): Given {
  const entries = Object.entries(given).map(([name, value]) => [
    name,
    String(value ?? '').replace(/\$\{\{(.*?)\}\}/gs, (whole, expression: string) => {
      const isWhole = whole === String(value).trim()
      const text = isWhole ? standIn(name, expression) : standIn(expression)
      return expression.includes('toJSON') ? JSON.stringify(text) : text
    }),
  ])
  return Object.fromEntries(entries)
}

function usesIn(value: unknown): Use[] {
  if (typeof value !== 'object' || value === null) return []
  const isOurs = 'uses' in value && /\/azure-gitops-action[@/]/.test(String(value.uses))
  return isOurs ? [value as Use] : Object.values(value).flatMap(usesIn)
}

/** The action's inputs for a call of a reusable workflow, which must declare all that it is given. */
function passedOn(workflow: string, use: Use): Record<string, unknown> {
  const declared = parse(textOf(workflow)).on.workflow_call
  const secrets = use.secrets === 'inherit' ? {} : (use.secrets ?? {})
  expect(Object.keys(declared.inputs)).toEqual(expect.arrayContaining(Object.keys(use.with ?? {})))
  expect(Object.keys(declared.secrets)).toEqual(expect.arrayContaining(Object.keys(secrets)))
  const given = Object.entries({ ...use.with, ...secrets, secrets: secrets['config-secrets'] })
  return {
    ...(workflow.endsWith('preview.yml') && { command: 'preview' }),
    ...Object.fromEntries(given.filter(([name]) => INPUT_NAMES.some((known) => known === name))),
  }
}

function checkStep({ file }: Pick<Snippet, 'file'>, use: Use) {
  const [, workflow] = /azure-gitops-action\/(.+)@/.exec(use.uses) ?? []
  const given = withoutExpressions(workflow ? passedOn(workflow, use) : (use.with ?? {}))
  expect(INPUT_NAMES).toEqual(expect.arrayContaining(Object.keys(given)))

  // A page may leave out what it is not about: the cluster, the name, the file's content.
  const has = (...names: string[]) => names.some((name) => name in given)
  const project = snippets.find(
    (other) =>
      [file, join(file, '../../azure-gitops.yml')].includes(other.file) &&
      /^environments:/m.test(other.text),
  )
  const isOnEnvironment = project && has('environment') && !has('cluster-id')
  if (isOnEnvironment) {
    // A form's command is an expression, and only this one takes every field.
    const inputs = { ...NO_TARGET, ...given, ...(has('reason') && { command: 'rollback' }) }
    read({ ...inputs, 'config-file': '' }, { file: project.text })
    return
  }
  const isExcerpt = file.endsWith('.md')
  const hasTarget = !isExcerpt || has('cluster-id', 'clusters', 'cluster-tags')
  const needsName = isExcerpt && !has('name', 'extension-name', 'config', 'config-file')
  const path = given['config-file']
  const found =
    path &&
    ['.', dirname(file), dirname(dirname(file))]
      .map((folder) => join(folder, path))
      .find(existsSync)
  const { intent } = read(
    {
      ...(hasTarget && NO_TARGET),
      ...(needsName && { name: 'shop' }),
      ...given,
      'config-file': path && 'gitops.yml',
    },
    { file: found ? textOf(found) : `fluxConfigurations: { ${given.only ?? 'shop'}: {} }` },
  )
  expect(intent.missingInputs).toBeUndefined()
}

function checkConfig({ text }: Snippet) {
  const valuesFor = (root: string) => {
    const names = text.matchAll(new RegExp(`\\$\\{${root}\\.(\\w+)\\}`, 'g'))
    return stringify(Object.fromEntries(Array.from(names, ([, name]) => [name, standIn(name!)])))
  }
  const command = /\$\{(pr|preview)\./.test(text) ? 'preview' : 'apply'
  const given = { command, variables: valuesFor('vars'), secrets: valuesFor('secrets') }
  const [environment] = Object.keys(parse(text, { merge: true }).environments ?? {})
  const { intent } = read({ ...given, environment, 'google-access-token': 'token' }, { file: text })
  const tags = Array.from(text.matchAll(/cluster\.tags\.([\w-]+)/g), ([, tag]) => [tag, 'value'])
  intent.contents.fill({ ...LATE, cluster: { ...LATE.cluster, tags: Object.fromEntries(tags) } })
}

describe('the YAML in the docs and examples', () => {
  const isConfig = (value: unknown) => KINDS.some(({ key }) => Object.hasOwn(value ?? {}, key))
  const configs = snippets.filter((snippet) => valuesOf(snippet).some(isConfig))
  const steps = snippets.flatMap((snippet) =>
    usesIn(valuesOf(snippet)).map((use) => ({ ...snippet, use })),
  )
  const fitsSchema = new Ajv({ strict: false }).compile(
    JSON.parse(textOf('schema/config.schema.json')),
  )

  it('is found, and is all YAML', () => {
    expect(Math.min(configs.length, steps.length)).toBeGreaterThan(5)
    const broken = snippets.filter(({ text }) =>
      parseAllDocuments(text).some(({ errors }) => errors.length > 0),
    )
    expect(broken.map(({ where }) => where)).toEqual([])
  })

  it.each(configs)('$where is a valid config', (snippet) => {
    checkConfig(snippet)
    fitsSchema(parse(snippet.text, { merge: true }))
    expect(fitsSchema.errors).toBeNull()
  })

  it.each(steps)('$where is a valid step', (step) => checkStep(step, step.use))

  const actionlint = findProgram('actionlint')
  const workflows = fencesIn('yaml').filter(({ text }) => /^on:[^]*^jobs:/m.test(text))
  it.skipIf(!actionlint).each(workflows)('$where is a valid workflow', ({ text }) => {
    const { status, stdout } = spawnSync(actionlint!, ['-'], { input: text, encoding: 'utf8' })
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' })
  })
})

/** The shell text in a workflow's `run`, or in another pipeline's `script`. */
function scriptsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]) =>
    key === 'run' || key === 'script' ? [[inner].flat().join('\n')] : scriptsIn(inner),
  )
}

/** What a shell would make of a command with no expansion but variables, less the program's name. */
function argumentsOf(command: string): string[] {
  const filled = command.replace(/"\$(\w+)"/g, (_, name) => standIn(name)).replace(/ [#|>].*/, '')
  const [, ...words] = filled.match(/(?:"[^"]*"|'[^']*'|\S)+/g)!
  return words.map((word) => word.replace(/"(.*?)"|'(.*?)'/g, '$1$2'))
}

describe('the commands in the docs', () => {
  const scripts = [
    ...fencesIn('sh'),
    ...fencesIn('yaml').flatMap((fence) =>
      scriptsIn(valuesOf(fence)).map((text) => ({ ...fence, text })),
    ),
  ]
  const matching = (pattern: RegExp, among = [...scripts, ...spans]) =>
    among.flatMap(({ where, text }) =>
      Array.from(text.replaceAll('\\\n', '').matchAll(pattern), ([whole, name = '']) => ({
        where,
        whole: whole.trim(),
        name,
      })),
    )
  const COMMAND_LINE = /^ *azure-gitops [^<\n]+$/gm

  it('are found', () => {
    expect(Math.min(scripts.length, matching(COMMAND_LINE).length)).toBeGreaterThan(5)
  })

  it.each(scripts)('$where is valid Bash', ({ text }) => {
    const { status, stderr } = spawnSync('bash', ['-n'], { input: text, encoding: 'utf8' })
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  })

  it.each(matching(COMMAND_LINE))('$where: the parser takes $whole', ({ whole }) => {
    const problems = new Problems()
    const { command, flags } = readArguments(argumentsOf(whole), problems)
    problems.throwIfAny()
    expect(command ?? flags.get('help') ?? flags.get('version')).toBeDefined()
  })

  it.each(matching(COMMAND_LINE, scripts))('$where: $whole has valid inputs', (line) => {
    const { command, flags } = readArguments(argumentsOf(line.whole), new Problems())
    if (flags.has('help')) return
    const inputs = [...flags].filter(([name]) => INPUT_NAMES.some((known) => known === name))
    const given = { command, ...Object.fromEntries(inputs) }
    checkStep({ file: line.where.split(':')[0]! }, { uses: '', with: given })
  })

  it('run only scripts and steps that exist', () => {
    const npmScripts = Object.keys(JSON.parse(textOf('package.json')).scripts)
    const isCiStep = (name: string) => textOf('.ci/run').includes(`step_${name}()`)
    const missing = [
      ...matching(/\bnpm run ([\w:-]+)/g).filter(({ name }) => !npmScripts.includes(name)),
      ...matching(/\bnpx (?:tsx|vitest run) (\S+)/g).filter(({ name }) => !existsSync(name)),
      ...matching(/\.ci\/run ([a-z ]+)/g).filter(({ name }) => !name.split(' ').every(isCiStep)),
    ]
    expect(missing).toEqual([])
  })
})

describe('the other code in the docs', () => {
  it('is all in a language that is checked here', () => {
    // `text` is what a program prints, and `mermaid` is a picture. Nobody runs either.
    const known = ['yaml', 'sh', 'json', 'ts', 'text', 'mermaid']
    const unchecked = fences.filter(({ language }) => !known.includes(language))
    expect(unchecked.map(({ where }) => where)).toEqual([])
  })

  it('parses if it is JSON', () => {
    for (const { where, text } of fencesIn('json')) {
      expect(() => JSON.parse(text), where).not.toThrow()
    }
  })

  it.each(fencesIn('ts'))('$where passes as a test', async ({ text }) => {
    expect.hasAssertions()
    const scope = { createWorld, expect, healthyApp }
    const body = `return (async () => {${text}})()`
    await new Function(...Object.keys(scope), body)(...Object.values(scope))
  })
})

describe('the pages', () => {
  const withoutCode = (file: string) => textOf(file).replace(/^ *```[^]*?^ *```/gm, '')
  const anchorsOf = (file: string) =>
    Array.from(withoutCode(file).matchAll(/^#+ (.+)$/gm), ([, title]) =>
      title!
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    )

  it.each(pages)('%s links only to what exists', (page) => {
    const links = withoutCode(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\(([^)\s]+)\)|\bsrc="([^"]+)"/g)
    const broken = Array.from(links, (match) => (match[1] ?? match[2])!).filter((link) => {
      if (/^[a-z]+:/.test(link)) return false
      const [path, anchor] = link.split('#')
      const target = path ? join(dirname(page), path) : page
      return (
        !existsSync(target) ||
        (anchor && target.endsWith('.md') && !anchorsOf(target).includes(anchor))
      )
    })
    expect(broken).toEqual([])
  })

  it('name only files and folders that exist', () => {
    const folders = ['src', 'sandbox', 'scripts', 'bench', 'e2e', '__tests__']
    const code = folders.flatMap(filesIn).map((path) => `/${path}`)
    const roots = [...folders, 'docs', 'examples', 'schema', 'dist', '.ci']
    const missing = spans.filter(({ file, text }) => {
      if (!/^[\w./-]+$/.test(text)) return false
      if (roots.some((root) => text.startsWith(`${root}/`))) return !existsSync(text)
      if (/\w\.(ts|mjs)$/.test(text)) return !code.some((path) => path.endsWith(`/${text}`))
      const isOfExample = file.startsWith('examples/') && /^\w+\//.test(text)
      return isOfExample && !existsSync(join(dirname(file), text))
    })
    expect(missing.map(({ file, text }) => `${file}: ${text}`)).toEqual([])
  })

  it('are all listed, in the README or for contributors in CONTRIBUTING', () => {
    const unlisted = pages.filter((page) => {
      const index = page.startsWith('docs/contributing/') ? 'CONTRIBUTING.md' : 'README.md'
      return page.startsWith('docs/') && !textOf(index).includes(`](${page})`)
    })
    expect(unlisted).toEqual([])
  })

  it('exist wherever the code, a workflow or an example names one', () => {
    const { stdout } = spawnSync('git', ['grep', '-ohE', 'docs/[a-z/-]+\\.md', '--', ':!dist'], {
      encoding: 'utf8',
    })
    expect(stdout.split('\n').filter((path) => path && !existsSync(path))).toEqual([])
  })

  it('describe each step of .ci/run', () => {
    const steps = /^STEPS=\((.+)\)$/m.exec(textOf('.ci/run'))![1]!.split(' ')
    const table = textOf('CONTRIBUTING.md').split('## Every check')[1]!
    const listed = table.match(/^\| `.+?\|/gm)!.flatMap((cell) => cell.match(/\w+/g)!)
    expect(listed.sort()).toEqual(steps.sort())
  })

  it('have the method of each figure that the README repeats', () => {
    const figures = textOf('README.md').match(/(?<=\| )(\d[\d.]* s|\d+ of \d+)(?= +\|)/g)!
    const method = textOf('docs/contributing/performance.md')
    expect(figures.filter((figure) => !method.includes(figure))).toEqual([])
  })

  it('are up to date where they are generated: run `npx tsx scripts/generate.ts`', async () => {
    const stale = Object.entries(await generatedFiles()).filter(
      ([path, content]) => textOf(path) !== content,
    )
    expect(stale.map(([path]) => path)).toEqual([])
  })

  it('describe exactly the inputs that the action reads', () => {
    const { inputs, outputs } = parse(textOf('action.yml'))
    expect(Object.keys(inputs)).toEqual(INPUT_NAMES)
    expect(INPUT_NAMES.filter((name) => 'default' in inputs[name])).toEqual([
      'subscription-id',
      'github-token',
      'only',
    ])
    const rows = Array.from(
      textOf('docs/reference.md')
        .split('## Statuses')[0]!
        .matchAll(/^\| `([\w-]+)` +\| \S/gm),
      ([, name]) => name,
    )
    expect(rows).toEqual([...Object.keys(inputs), ...Object.keys(outputs)])
  })
})
