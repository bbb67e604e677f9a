import js from '@eslint/js'
import { createNodeResolver, importX } from 'eslint-plugin-import-x'
import { defineConfig } from 'eslint/config'
import ts from 'typescript-eslint'

// A room imports only from the rows below its own.
const rows = [
  ['action'],
  ['commands'],
  ['rollout'],
  ['resources'],
  ['azure', 'google', 'github'],
  ['intent', 'flux', 'report'],
  ['core'],
]
const zones = rows.flatMap((row, level) =>
  row.map((room) => ({
    target: `./src/${room}`,
    from: './src',
    except: [room, ...rows.slice(level + 1).flat()].map((allowed) => `./${allowed}`),
  })),
)
const forbid = (regex, message) => ({
  'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
})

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
    files: ['src/**/*.ts'],
    ignores: ['src/action/**', 'src/main.ts'],
    rules: forbid('^@actions/core$', 'Only src/action talks to the runner.'),
  },
  {
    files: ['src/commands/*.ts'],
    rules: forbid('^(\\./|@actions/core$)', 'A command imports neither a command nor the runner.'),
  },
  { files: ['src/core/*.ts'], rules: forbid('^[^.]', 'src/core imports nothing.') },
  { files: ['__tests__/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
)
