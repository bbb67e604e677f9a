import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'

/** Azure's published schemas and recorded traffic. They are other people's, so not in this repository. */
export const REFERENCE_DIR = process.env.AZURE_REFERENCE_DIR

export const NEEDS_REFERENCE = REFERENCE_DIR ? '' : ' (skipped: AZURE_REFERENCE_DIR is not set)'

export function referencePath(...parts: string[]): string {
  return resolve(REFERENCE_DIR!, ...parts)
}

const documents = new Map()

export function readReference(...parts: string[]) {
  const path = referencePath(...parts)
  if (!documents.has(path)) documents.set(path, JSON.parse(readFileSync(path, 'utf8')))
  return documents.get(path)
}
