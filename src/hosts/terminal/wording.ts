import type { Wording } from '../../core/wording.js'
import { flagOf, TERMINAL_INPUTS } from './flags.js'

export const TERMINAL_WORDING: Wording = {
  host: 'terminal',
  input(name, value) {
    const known = TERMINAL_INPUTS.find((each) => each === name)
    const word = value && /^[^'].*[ <>|]/.test(value) ? `'${value}'` : value
    if (name === 'command') return word ? `azure-gitops ${word}` : 'the command'
    return [known ? `--${flagOf(known)}` : name, word].filter(Boolean).join(' ')
  },
}
