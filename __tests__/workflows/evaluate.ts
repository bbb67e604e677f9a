import { data, Evaluator, Lexer, Parser } from '@actions/expressions'
import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { readAction } from '../../scripts/generated/action-yml.js'
import { renderWorkflow } from '../../scripts/generated/workflows/render.js'
import { WORKFLOWS } from '../../scripts/generated/workflows/table.js'

// act ignores groups and environments, so these tests read them with GitHub's own evaluator.

export const ACTION_YAML = readFileSync('action.yml', 'utf8')

export const workflowOf = (id: string, actionYaml = ACTION_YAML) =>
  parse(
    renderWorkflow(
      WORKFLOWS.find((it) => it.id === id)!,
      readAction(actionYaml),
      '',
    ),
  )

const files = Object.fromEntries(WORKFLOWS.map(({ id }) => [id, workflowOf(id)]))

const EMPTY: Record<string, unknown> = { string: '', boolean: false, number: 0 }

export const PUSH = { event_name: 'push', ref: 'refs/heads/main', sha: 'a', run_id: 1, event: {} }

export function evaluate(expression: string, contexts: object): data.ExpressionData {
  const { tokens } = new Lexer(expression.replaceAll('cancelled()', 'false')).lex()
  const tree = new Parser(tokens, Object.keys(contexts), []).parse()
  return new Evaluator(tree, JSON.parse(JSON.stringify(contexts), data.reviver)).evaluate()
}

/** The jobs of a reusable workflow, as GitHub sees them in one call. */
export function call(id: string, given: object = {}, others: Record<string, object> = {}) {
  const { on, jobs } = files[id]
  const declared = Object.entries<{ type: string; default?: unknown }>(on.workflow_call.inputs)
  const defaults = declared.map(([name, it]) => [name, it.default ?? EMPTY[it.type]])
  const contexts = {
    ...{ secrets: {}, steps: {}, matrix: {}, needs: { approval: { result: 'skipped' } } },
    ...others,
    github: { repository: 'contoso/shop', token: 'job-token', ...PUSH, ...others.github },
    inputs: { ...Object.fromEntries(defaults), ...given },
  }
  const text = (template: string) =>
    template.replace(/\$\{\{ (.*?) \}\}/g, (_, inner) => evaluate(inner, contexts).coerceString())
  const value = (template: string) =>
    JSON.parse(JSON.stringify(evaluate(template.slice(3, -2), contexts), data.replacer))
  const step = (name: RegExp) => jobs[id].steps.find((it: { name: string }) => name.test(it.name))
  return {
    // Names of groups are not case-sensitive.
    group: () => text(jobs[id].concurrency.group).toLowerCase(),
    environment: (job = id) => value(jobs[job].environment),
    runs: (job = id) => Boolean(value(jobs[job].if)),
    refusals: (): string[] =>
      jobs[id].steps
        .filter((it: { name: string; if: string }) => /^Refuse/.test(it.name) && value(it.if))
        .map(({ run }: { run: string }) => run),
    checksOut: () => Boolean(value(step(/config file/).if)),
    configCommit: () => text(step(/config file/).with.ref),
    /** What the action gets, less what is empty. */
    inputs: (): Record<string, string> =>
      Object.fromEntries(
        Object.entries<string>(
          jobs[id].steps.find((it: { id?: string }) => it.id === 'gitops').with,
        )
          .map(([name, template]) => [name, text(template)])
          .filter(([, filled]) => filled),
      ),
  }
}
