import { parse } from 'yaml'

type Described = Record<string, { description: string; default?: string }>

const INTRODUCTION = `# Inputs and outputs

<!-- Generated from action.yml by \`npx tsx scripts/generate.ts\`. -->

An empty input is unset, and what is left out keeps its live value. [The config file](config-file.md)
has the rules for updates, placeholders, spellings and limits, which hold for the inputs too.
A list is one item a line, or items apart by commas. An output that does not apply is empty.`

/** The page for `action.yml`, in which a comment above an input or output starts a section. */
export function renderReference(actionYaml: string): string {
  const action = parse(actionYaml) as { inputs: Described; outputs: Described }
  const [, inputs = '', outputs = ''] = actionYaml.split(/^(?:inputs|outputs):$/m)
  return [
    INTRODUCTION,
    '## Inputs',
    ...sections(inputs, 'input', action.inputs),
    '## Outputs',
    ...sections(outputs, 'output', action.outputs),
  ].join('\n\n')
}

function sections(block: string, column: string, described: Described): string[] {
  return block
    .split(/^ {2}# /m)
    .slice(1)
    .map((section) => {
      const rows = [...section.matchAll(/^ {2}([\w-]+):$/gm)].map(([, name = '']) => {
        const { description = '', default: fallback } = described[name] ?? {}
        const meaning = fallback ? `${description} By default \`${fallback}\`.` : description
        return `| \`${name}\` | ${meaning.replaceAll('|', '\\|')} |`
      })
      const [title] = section.split('\n', 1)
      return [`### ${title}`, '', `| ${column} | meaning |`, '| --- | --- |', ...rows].join('\n')
    })
}
