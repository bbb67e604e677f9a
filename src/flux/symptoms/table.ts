import { AZURE } from './azure.js'
import { EXTENSIONS } from './extensions.js'
import { MANIFESTS } from './manifests.js'
import { SIGN_IN } from './sign-in.js'
import { SOURCES } from './sources.js'
import type { DiagnosisContext, Symptom } from './symptom.js'
import { WORKLOADS } from './workloads.js'

/** The first match wins, so what is specific stands before the errors that may wrap it. */
export const SYMPTOMS: Readonly<Record<string, readonly Symptom[]>> = {
  'Signing in': SIGN_IN,
  'Azure and the cluster': AZURE,
  Extensions: EXTENSIONS,
  Sources: SOURCES,
  Manifests: MANIFESTS,
  'Workloads and Helm': WORKLOADS,
}

/** `text` is the error in lower case. */
export function findSymptom(text: string, context: DiagnosisContext): Symptom | undefined {
  return Object.values(SYMPTOMS)
    .flat()
    .find(
      ({ signs, applies }) =>
        signs.some((sign) => shows(text, sign)) && (applies?.(context, text) ?? true),
    )
}

function shows(text: string, sign: string): boolean {
  let from = 0
  for (const part of sign.toLowerCase().split(' … ')) {
    const at = text.indexOf(part, from)
    if (at < 0) return false
    from = at + part.length
  }
  return true
}
