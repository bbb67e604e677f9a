import { parse } from 'yaml'

/** An input or an output of action.yml. */
export interface Entry {
  readonly name: string
  /** The nearest comment above it. */
  readonly section: string
  readonly description: string
  readonly default?: string
}

export type Action = Record<'inputs' | 'outputs', readonly Entry[]>

type Described = Record<string, Pick<Entry, 'description' | 'default'>>

export function readAction(actionYaml: string): Action {
  const action = parse(actionYaml) as { inputs: Described; outputs: Described }
  const [, inputs = '', outputs = ''] = actionYaml.split(/^(?:inputs|outputs):$/m)
  return { inputs: entriesOf(inputs, action.inputs), outputs: entriesOf(outputs, action.outputs) }
}

function entriesOf(block: string, described: Described): Entry[] {
  return block.split(/^ {2}# /m).flatMap((text) => {
    const [section = ''] = text.split('\n', 1)
    return Array.from(text.matchAll(/^ {2}([\w-]+):$/gm), ([, name = '']) => ({
      name,
      section,
      description: '',
      ...described[name],
    }))
  })
}
