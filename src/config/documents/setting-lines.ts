import { bareInput } from '../../core/wording.js'
import type { Problems } from '../problems.js'
import type { DocumentSource, Place, Tree } from '../tree.js'
import { InvalidValue } from '../validation/schemas.js'
import { linesOf, PAIR, pairAsTyped, QUOTED_PAIR, type Span, wordsOf } from './lines.js'
import { addEntry, pastedLineWarning, SECRET_OF_LINES } from './pasted.js'
import {
  CONTINUATION,
  isWindowsCommand,
  SHELL_WORD,
  type ShellContext,
  shellPair,
} from './shell-words.js'
import { terraformBody, terraformEntries } from './terraform-lines.js'

// Settings as `key=value` lines: plain ones, az's words, or the entries of a Terraform map.

interface Setting {
  readonly at: Place
  readonly key: string
  readonly value: string | null
}

const FLAG = /^--config(?:uration)?(?:-protected)?(?:-settings)?(?:\s+|=|$)/
/** Another of az's flags, or what ends a command. */
const OTHER_ARGUMENT = /^(?:--[a-z][a-z-]*(?:=|$)|-[a-z]$|[;&|<>]+$|\d?>)/
/** A run of quoted text, bracketed lists, placeholders and other characters, up to a space. */
const PLAIN_WORD = /(?:"[^"]*"|'[^']*'|\[[^[\]]*\]|\$\{[^${}]*\}|\S)+/g
/** The last line of wrapped base64, whose padding looks like the `=` of a setting. */
const BASE64_END = /^(?:[A-Za-z0-9+/]+==|(?=.*[\d+/])(?:[A-Za-z0-9+/]{4}){4,}[A-Za-z0-9+/]{3}=)$/
/** No setting has such a name, but a line of a password or a connection string may. */
const ODD_KEY = /^\w[\w./-]*[+;,?&@!%*#$^~|<>()][^\s=]*=/

const NOT_A_PAIR =
  'Must be key=value, like the lines before it. A value of several lines needs YAML or JSON.'
const ONE_OR_SEVERAL =
  'This could be one value or several settings. Put each setting on its own line, or the value in quotes.'

/** Whether the text is in one of these forms, as opposed to YAML or JSON. */
export function isSettingLines(text: string): boolean {
  const [first] = linesOf(terraformBody(text) ?? text, '')
  const starts = [PAIR, /^(["'])[\w$][^\s=:"']*=(?!.*\1\s*:(?:\s|$))/, QUOTED_PAIR, /^--config/]
  return first !== undefined && starts.some((start) => start.test(first.text))
}

export function readSettingLines(text: string, origin: DocumentSource, problems: Problems): Tree {
  const terraform = terraformBody(text)
  const lines = [...linesOf(terraform ?? text, origin.source)]
  const reader = new LineReader(origin, problems, {
    isCommand: lines.some((line) => line.text.startsWith('--config')),
    isWindows: isWindowsCommand(text),
    isSecret: origin.isSecret,
  })
  const spillover = spilloverIn(lines, origin)
  const entries = new Map<string, Tree>()
  for (const line of lines) {
    const settings = line === spillover ? undefined : reader.read(line, terraform !== undefined)
    if (!settings) {
      problems.add(line.at, origin.isSecret ? `${NOT_A_PAIR} ${SECRET_OF_LINES}` : NOT_A_PAIR)
      break
    }
    for (const { at, key, value } of settings) {
      addEntry(entries, key, { at: { ...at, ...origin, field: key }, value }, problems)
    }
  }
  return { at: { source: origin.source }, value: entries }
}

/** The first line that goes on with the value above it, though it may look like a setting. */
function spilloverIn(lines: readonly Span[], { isSecret }: DocumentSource): Span | undefined {
  let open: { quote: string; next?: Span } | undefined
  for (const [index, line] of lines.entries()) {
    if (isSecret && index > 0 && (BASE64_END.test(line.text) || ODD_KEY.test(line.text))) {
      return line
    }
    const [, before, after] =
      /^(?:--\S+\s+)?(?:(["'])[^="']*=|[^="']*=\s*(["']))/.exec(line.text) ?? []
    const quote = before ?? after
    const isOdd = (sign: string): boolean => line.text.split(sign).length % 2 === 0
    if (open && isOdd(open.quote) && line.text.replace(CONTINUATION, '').endsWith(open.quote)) {
      return open.next
    }
    if (quote && line.text.split(quote).length === 2) open = { quote, next: lines[index + 1] }
  }
  return undefined
}

/** Each method gives nothing for a line that holds something other than settings. */
class LineReader {
  #isContinued = false

  constructor(
    private readonly origin: DocumentSource,
    private readonly problems: Problems,
    private readonly shell: ShellContext,
  ) {}

  read(line: Span, isTerraform: boolean): Setting[] | undefined {
    const hasFlag = line.text.startsWith('--config')
    // A secret may end in anything, so only one from a pasted command loses its last character.
    const mayGoOn = !this.origin.isSecret || hasFlag || this.#isContinued
    const goesOn = mayGoOn && CONTINUATION.test(line.text)
    const isShell = hasFlag || goesOn || this.#isContinued || /^(["'])[^"'=]*=/.test(line.text)
    this.#isContinued = goesOn
    if (isShell) {
      return this.#command(goesOn ? { ...line, text: line.text.slice(0, -1) } : line)
    }
    return isTerraform ? this.#terraform(line) : this.#plain(line)
  }

  #command(line: Span): Setting[] | undefined {
    const { origin, problems, shell } = this
    const words: Span[] = []
    let [isAfterFlag, mayBeOneSecret] = [true, false]
    for (const word of wordsOf(line, SHELL_WORD)) {
      if (word.text === '#' && !origin.isSecret) break
      const [flag = ''] = FLAG.exec(word.text) ?? []
      if (flag.includes('protected') && !origin.isSecret) {
        return this.#refuse(
          word,
          `These are protected settings, and anyone who can read the cluster in Azure would see them here. Put them in ${bareInput('extension-protected-settings')}.`,
        )
      }
      if (
        shell.isCommand &&
        !flag &&
        (OTHER_ARGUMENT.test(word.text) || /^[^"']*;$/.test(word.text))
      ) {
        return this.#refuse(
          word,
          "Only az's --config flags can stay here. Its other flags have inputs of their own, and a settings file goes in as its content.",
        )
      }
      const text = word.text.slice(flag.length)
      mayBeOneSecret ||= !flag && !isAfterFlag && !/["']$/.test(words.at(-1)?.text ?? '')
      isAfterFlag = text === ''
      if (text !== '') words.push({ at: word.at, text })
    }
    if (!words.every(({ text }) => /^["']?[\w$][^\s=]*=/.test(text))) {
      const settings = this.#plain({ ...line, text: line.text.replace(FLAG, '').trimEnd() })
      if (settings) {
        problems.warn(
          line.at,
          'az would refuse a space outside quotes. Here the rest of the line is sent as one value. Put the value in quotes.',
        )
      }
      return settings
    }
    if (origin.isSecret && mayBeOneSecret) return this.#refuse(line, ONE_OR_SEVERAL)
    return words.flatMap((word) => {
      const pair = shellPair(word, shell, problems)
      if (!pair) return this.#refuse(word, NOT_A_PAIR)
      if (shell.isCommand && pair.value.startsWith('@')) {
        problems.warn(word.at, 'az reads a value that starts with @ from a file. Here it is text.')
      }
      return { at: word.at, ...pair }
    })
  }

  #terraform(line: Span): Setting[] | undefined {
    // GitHub pastes a secret in as it is, so its backslashes and dollars need not be Terraform's.
    const mayBeRaw = this.origin.isSecret && /^[^=]*=\s*"[^"\\{]*[\\{][^"]*"$/.test(line.text)
    const entries = terraformEntries(line)
    if (
      Array.isArray(entries) &&
      !(mayBeRaw && entries[0]?.value !== pairAsTyped(line.text)?.value)
    ) {
      return entries.map((entry) => ({ at: line.at, ...entry }))
    }
    // `a=1.10` may be a plain line among Terraform's.
    if (entries instanceof InvalidValue && !mayBeRaw && !/^[\w-]+=[\d.]+$/.test(line.text)) {
      return this.#refuse(line, entries.message)
    }
    if (line.text.endsWith(',')) {
      return this.#refuse(
        line,
        'The comma could be part of the value. Put the value in double quotes.',
      )
    }
    const settings = this.#plain(line)
    if (settings) {
      this.problems.warn(
        line.at,
        'Terraform would read this line in another way, or refuse it. Here it is sent as typed. To be sure of it, write the input as YAML.',
      )
    }
    return settings
  }

  #plain(line: Span): Setting[] | undefined {
    const words = this.#split(line)
    const settings: Setting[] = []
    for (const { at, text } of words) {
      const pair = pairAsTyped(text)
      if (!pair) return undefined
      const warning = pastedLineWarning(pair.value, text)
      if (warning) this.problems.warn(at, warning)
      settings.push({ at, ...pair })
    }
    return settings
  }

  /** A line whose words are all pairs is several settings, as it is for az. */
  #split(line: Span): Span[] {
    const { isSecret, source } = this.origin
    const words = wordsOf(line, PLAIN_WORD)
    if (words.length <= 1) return words
    if (!isSecret && words.some(({ text }) => text === '#')) {
      this.#refuse(
        line,
        'The "#" could start a comment or be part of the value. Put a comment on its own line, or the value in quotes.',
      )
    }
    if (!words.every(({ text }) => pairAsTyped(text))) return [line]
    const isPlainPair = ({ text }: Span): boolean =>
      QUOTED_PAIR.test(text) || /^[^=]+=(?:["'].*|[^=]*(?<![,;]))$/.test(text)
    if (isSecret || !words.every(isPlainPair)) {
      this.#refuse(line, ONE_OR_SEVERAL)
      return [line]
    }
    // A plan's fields have fixed names, so a stray word cannot pass for one.
    if (
      source !== 'extension-plan' &&
      !words.slice(0, -1).every(({ text }) => /["']$/.test(text))
    ) {
      this.problems.warn(
        line.at,
        `This line is read as ${words.length} settings, as az would read it. Put each on its own line. If it is one value, put it in quotes: NAME="two words".`,
      )
    }
    return words
  }

  #refuse({ at }: Span, message: string): [] {
    this.problems.add(at, message)
    return []
  }
}
