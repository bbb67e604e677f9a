import type { Action, Entry } from './action-yml.js'

const INTRODUCTION = `# Inputs and outputs

<!-- Generated from action.yml by \`npx tsx scripts/generate.ts\`. -->

An empty input is unset, and what is left out keeps its live value. [The config file](config-file.md)
has the rules for updates, placeholders, spellings and limits, which hold for the inputs too.
A list is one item a line, or items apart by commas. An output that does not apply is empty.`

/** The page for `action.yml`. */
export function renderReference({ inputs, outputs }: Action): string {
  return [
    INTRODUCTION,
    '## Inputs',
    ...sections(inputs, 'input'),
    '## Outputs',
    ...sections(outputs, 'output'),
  ].join('\n\n')
}

function sections(entries: readonly Entry[], column: string): string[] {
  return [...new Set(entries.map(({ section }) => section))].map((title) => {
    const rows = entries
      .filter(({ section }) => section === title)
      .map(({ name, description, default: fallback }) => {
        const meaning = fallback ? `${description} By default \`${fallback}\`.` : description
        return `| \`${name}\` | ${meaning.replaceAll('|', '\\|')} |`
      })
    return [`### ${title}`, '', `| ${column} | meaning |`, '| --- | --- |', ...rows].join('\n')
  })
}
