import { readFileSync } from 'node:fs'
import js from '@eslint/js'
import { createNodeResolver, importX } from 'eslint-plugin-import-x'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'
import { parse } from 'yaml'

// A folder imports only from the rows below its own. That holds for types too.
const layers = {
  src: [
    ['hosts'],
    ['commands'],
    ['previews'],
    ['engine'],
    ['kinds'],
    ['manifests'],
    ['services'],
    ['config', 'diagnosis', 'report'],
    ['core'],
  ],
  'src/kinds/flux': [
    ['kind.ts'],
    ['resource.ts'],
    ['operations'],
    ['plan'],
    ['verdict'],
    ['schema'],
    ['model'],
  ],
  'src/services': [['downloads'], ['azure', 'git', 'github'], ['http'], ['cache.ts']],
}
const zones = Object.entries(layers).flatMap(([parent, rows]) =>
  rows.flatMap((row, level) =>
    row.map((part) => ({
      target: `./${parent}/${part}`,
      from: `./${parent}`,
      except: [part, ...rows.slice(level + 1).flat()].map((allowed) => `./${allowed}`),
    })),
  ),
)
const forbid = (regex, message) => ({
  'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
})

// These are also fields of Flux's own objects, which a message names as they are.
const FLUX_FIELDS = ['namespace', 'prune', 'suspend', 'url']
const inputs = Object.keys(parse(readFileSync('action.yml', 'utf8')).inputs)
const quotedInput = `\`(${inputs.filter((name) => !FLUX_FIELDS.includes(name)).join('|')})(\`|: )`
const bareInput = ` (${inputs.filter((name) => name.includes('-')).join('|')}|command:)([ .,]|$)`
const unmarkedInputs = ['Literal[value', 'TemplateElement[value.cooked'].map((text) => ({
  selector: `${text}=/${quotedInput}|${bareInput}/]:not(CallExpression[callee.name=byHost] *, CallExpression[callee.property.name=describe] *)`,
  message: 'Name an input with input() from core/wording, so that a terminal shows its flag.',
}))

export default defineConfig(
  { ignores: ['dist/', 'out/', '.tools/'] },
  js.configs.recommended,
  ts.configs.strict,
  {
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.js'] } })],
    },
    rules: {
      curly: ['error', 'multi-line'],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      'import-x/no-restricted-paths': [
        'error',
        {
          zones: [
            ...zones,
            { target: './src', from: './sandbox' },
            { target: './sandbox', from: './src' },
          ],
        },
      ],
    },
  },
  {
    files: ['src/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  {
    files: ['src/*/**/*.ts'],
    ignores: ['src/hosts/**'],
    rules: {
      ...forbid('^@actions/core$', 'Only a host talks to the runner.'),
      'no-restricted-properties': [
        'error',
        { object: 'process', property: 'env', message: 'Only a host reads the environment.' },
      ],
    },
  },
  {
    files: ['src/*/**/*.ts'],
    // These speak to one host alone.
    ignores: ['src/hosts/**', 'src/report/sections/undo.ts'],
    rules: { 'no-restricted-syntax': ['error', ...unmarkedInputs] },
  },
  {
    files: ['sandbox/**/*.ts'],
    rules: { 'import-x/no-cycle': ['error', { ignoreExternal: true }] },
  },
  { files: ['src/core/*.ts'], rules: forbid('^[^.]', 'src/core imports nothing.') },
  { files: ['__tests__/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
)
