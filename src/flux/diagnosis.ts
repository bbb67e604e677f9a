import type { Problem } from '../core/problem.js'
import { namedFile } from './symptoms/named-file.js'
import type { DiagnosisContext } from './symptoms/symptom.js'
import { findSymptom } from './symptoms/table.js'

export type { DiagnosisContext }

/** Adds the likely cause and remedy, and the file at fault. The error's own words are never changed. */
export function diagnose(problem: Problem, context: DiagnosisContext = {}): Problem {
  const text = [problem.reason, problem.message, problem.detail].filter(Boolean).join(': ')
  const remedy = problem.remedy ?? remedyFor(text.toLowerCase(), context)
  const file =
    problem.file ?? (context.isThisRepository ? namedFile(text, context.path) : undefined)
  return { ...problem, ...(remedy && { remedy }), ...(file && { file }) }
}

function remedyFor(text: string, context: DiagnosisContext): string | undefined {
  const symptom = findSymptom(text, context)
  return symptom && `${symptom.cause} ${symptom.tailor?.(context, text) ?? symptom.remedy}`
}
