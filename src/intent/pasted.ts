// What text brings along from where it was copied. Taken at its word, it would overwrite a live value.

export const NO_BREAK_SPACE =
  'There is a no-break space here, as pasting from a web page leaves. Type a plain space.'

export const EXPRESSION_IN_FILE =
  'GitHub does not expand ${{ }} inside a file. Pass the value in the variables or secrets input, and write ${vars.NAME} or ${secrets.NAME} here.'

export const SECRET_OF_LINES =
  'For a secret of several lines, write every line of this input as NAME: ${{ toJSON(secrets.NAME) }}.'

const TEMPLATE_EXPRESSION = /^\[(?:base64|concat|format|parameters|variables)\(.*\)\]$/
const BICEP_CALL = /^(?:base64|loadTextContent|loadFileAsBase64)\(.*\)$/
const TYPOGRAPHIC_QUOTES = /^[“‘„].*[”’“]$/
/** `$NAME`, PowerShell's `$env:NAME`, or Azure Pipelines' `$(NAME)`. */
const SHELL_VARIABLE = /^\$(?:[A-Z][A-Z0-9_]{2,}|env:\w+|\(\w+\))$/

/** Why a value is not what its writer meant, if it is not. Plain quotes say that it is. */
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

/** The same for an input that is one value. */
export function pastedInputProblem(value: string): string | undefined {
  return SHELL_VARIABLE.test(value)
    ? 'No shell reads an input, so this variable stays as it is. Write ${{ env.NAME }} or ${{ secrets.NAME }}.'
    : pastedValueProblem(value, false)
}
