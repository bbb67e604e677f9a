/** A step's inputs as a command for a POSIX shell. JSON is YAML too, and keeps a mapping on one line. */
export function asCommandLine({
  command = 'apply',
  ...inputs
}: Readonly<Record<string, unknown>>): string {
  const flags = Object.entries(inputs)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const text = typeof value === 'object' ? JSON.stringify(value) : String(value)
      return `--${name}${text.startsWith('-') ? '=' : ' '}${shellWord(text)}`
    })
  return ['azure-gitops', command, ...flags].join(' ')
}

export function shellWord(text: string): string {
  return /^[\w./:,@+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`
}
