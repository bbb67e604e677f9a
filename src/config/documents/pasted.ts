import type { Scalar } from 'yaml'
import { type Problems, quoted } from '../problems.js'
import type { Tree } from '../tree.js'

// Text that is copied from Bicep, a shell or a web page brings that source's syntax along. Read
// literally, it would overwrite a live value, so these rules refuse it.

export const NO_BREAK_SPACE =
  'There is a no-break space here, as pasting from a web page leaves. Type a plain space.'

export const EXPRESSION_IN_FILE =
  'GitHub does not expand ${{ }} inside a file. Pass the value in the variables or secrets input, and write ${vars.NAME} or ${secrets.NAME} here.'

export const SECRET_OF_LINES =
  'For a secret of several lines, write every line of this input as NAME: ${{ toJSON(secrets.NAME) }}.'

export const SLASH_COMMENT = 'A comment starts with #, not with //.'

export const NO_SHELL =
  'No shell reads an input, so this variable stays as it is. Write ${{ env.NAME }} or ${{ secrets.NAME }}.'

const TEMPLATE_EXPRESSION =
  /^\[(?:base64|concat|environment|extensionResourceId|format|if|join|json|list[A-Z]\w*|parameters|reference|replace|resourceGroup|resourceId|string|subscription|tenant|toLower|toUpper|uniqueString|uri|variables)\(.*\)[\w.[\]']*\]$/
const BICEP_CALL = /^(?:base64|loadTextContent|loadFileAsBase64)\(.*\)$/
const BICEP_ESCAPE = /\\(?:[\\nrt$]|u\{\w+\})/g
const BICEP_EXPRESSION = /^[a-z]+[A-Z][\w.]*$|^\w+\(.*\)[\w.]*$|^\w+\.(?:properties|outputs)\./
const TYPOGRAPHIC_QUOTES = /^[“‘„].*[”’“]$/
/** `$NAME`, PowerShell's `$env:NAME`, or `$(…)`. */
const SHELL_VARIABLE = /^\$(?:[A-Z][A-Z0-9_]{2,}|env:\w+|\(.+\))$/

/** Why a value cannot be what its writer meant, if so. Quoting a value says that it is meant. */
export function pastedValueProblem(value: string, isQuoted: boolean): string | undefined {
  // A template is JSON, so its expressions always come in quotes.
  if (TEMPLATE_EXPRESSION.test(value) || (!isQuoted && BICEP_CALL.test(value))) {
    return 'This is an expression of Bicep or an ARM template, which nothing here evaluates. Write the plain value, ${vars.NAME} or ${secrets.NAME}.'
  }
  if (!isQuoted && TYPOGRAPHIC_QUOTES.test(value)) {
    return 'These are typographic quotes, as a word processor leaves, and would be part of the value. Type plain ones.'
  }
  return undefined
}

/** Why an input that is a single value cannot be what its writer meant, if so. */
export function pastedInputProblem(value: string): string | undefined {
  return SHELL_VARIABLE.test(value) ? NO_SHELL : pastedValueProblem(value, false)
}

/** Why the value of a plain `key=value` line may not be what its writer meant, if so. */
export function pastedLineProblem(value: string, isQuoted: boolean): string | undefined {
  if (isQuoted ? /\\[\\n$]/.test(value) : /^".*\\".*"$/.test(value)) {
    return "A backslash escapes nothing in a key=value line. To keep it, write key='value'. For escapes, write the input as YAML or JSON."
  }
  if (!isQuoted && /^(?:true|false|[\d.]+|".*"|'.*')[,;]$/.test(value)) {
    return "The last character of this line would be part of the value. Take it out, or write key='value'."
  }
  if (!isQuoted && /\s--config/.test(value)) {
    return "The rest of this line, with its --config, would be one value. Put each key=value on its own line, or write key='value'."
  }
  if (SHELL_VARIABLE.test(value)) return `${NO_SHELL} If the $ is meant, write key='value'.`
  return pastedValueProblem(value, isQuoted)
}

/** Why an entry that is valid YAML may have been meant as Bicep, JSON or a line for a shell, if so. */
export function pastedEntryProblem(key: Scalar, { source, type }: Scalar): string | undefined {
  if (source === undefined) return undefined
  if (type === 'QUOTE_SINGLE') {
    const hasEscapes = source.includes('\\') && !source.replace(BICEP_ESCAPE, '').includes('\\')
    const isInterpolated = key.type === 'QUOTE_SINGLE' && /\$\{[a-z]\w*\}/.test(source)
    return hasEscapes || isInterpolated || /^'.*'$/s.test(source)
      ? "Bicep would read the escapes, ${…} or ''' in this value, but YAML's single quotes keep them as typed. Write the value that you mean in double quotes."
      : undefined
  }
  if (type !== 'PLAIN') return undefined
  if (SHELL_VARIABLE.test(source)) return `${NO_SHELL} If the $ is meant, put the value in quotes.`
  if (/^(?:true|false|null|[\d.]+)(?:,| +\/\/.*)$/.test(source)) {
    return 'The comma or // comment is part of this value. Take it out, or put the value in quotes.'
  }
  return key.type === 'QUOTE_SINGLE' && BICEP_EXPRESSION.test(source)
    ? 'In Bicep this value would be a variable or an expression, but here it is text. Write ${vars.NAME}, or put the text in quotes.'
    : undefined
}

/** Adds an entry to a mapping that is being read. No key is ever dropped or overwritten in silence. */
export function addEntry(
  entries: Map<string, Tree>,
  key: string,
  entry: Tree,
  problems: Problems,
): void {
  const at = { ...entry.at, field: undefined }
  if (key.includes('\\\\.')) {
    problems.doubt(
      at,
      'This key has two backslashes before a dot. Bicep and Terraform write two for the one that Helm needs, so here write one.',
    )
  }
  const earlier = entries.get(key)
  if (earlier) {
    const name = at.isSecret ? 'this key' : quoted(key)
    problems.add(at, `Duplicate key: ${name} is also on line ${earlier.at.line}.`)
  } else if (key === '__proto__') problems.add(at, '__proto__ cannot be a key.')
  else if (key.includes('\u00A0')) problems.add(at, NO_BREAK_SPACE)
  else entries.set(key, entry)
}
