import type { Intent } from '../engine/intent.js'
import type { Job, Services } from '../engine/job.js'
import { Rollout, type RolloutOptions } from '../engine/rollout.js'
import type { Operation } from '../kinds/flux/operations/operation.js'
import { commentOnRun } from '../previews/comments.js'
import { list } from './list.js'

/** The inputs that only some commands can honour, each with the command that a refusal suggests. */
export const COMMAND_INPUTS = {
  'fail-on-drift': 'plan',
  'fail-on-unhealthy': 'status',
  base: 'check',
  rollback: 'apply',
  hold: 'rollback',
  'force-delete': 'delete',
  comment: 'plan',
  'pull-request': 'preview',
  'preview-url': 'preview',
  'preview-label': 'preview',
  'max-previews': 'preview',
  'preview-ttl': 'sweep',
} as const

export interface Command {
  start(intent: Intent, services: Services): Job | Promise<Job>
  /** Which of `COMMAND_INPUTS` it takes. */
  readonly takes: readonly (keyof typeof COMMAND_INPUTS)[]
  /** It writes nothing, so the command line asks for no approval. */
  readonly onlyReads?: boolean
  /** It works on the selected clusters alone, so it needs no resource to be named. */
  readonly needsNoResources?: boolean
  /** Of a config it reads only the names, so it needs none of its variables. */
  readonly readsOnlyNames?: boolean
  /** It needs no cluster and no sign-in, and ignores the inputs that give them. */
  readonly needsNoAzure?: boolean
  /** It sends secrets, or plans to, so each `${secrets.NAME}` must have a value. */
  readonly needsSecrets?: boolean
  /** It works on previews: `${pr.number}` has a value, and it comments by default. */
  readonly isForPreviews?: boolean
  /** It runs for forks too, which have no secrets and must get far enough to be skipped. */
  readonly runsForForks?: boolean
  /** Waiting is all that it does. */
  readonly onlyWaits?: boolean
  /** It does this to live Flux configurations, of which the inputs give only the names. */
  readonly operation?: Operation['command']
}

function rollout(options: RolloutOptions): Command['start'] {
  return (intent, services) => {
    commentOnRun(intent, services)
    return new Rollout(intent, services, options)
  }
}

// `plan` and `list` take whatever `apply` does, and `sweep` whatever `preview` does, so that one
// step can serve both.
const WRITING = ['rollback', 'force-delete', 'comment'] as const
const APPLYING = [...WRITING, 'pull-request'] as const
const PREVIEWING = [
  ...WRITING,
  'preview-url',
  'preview-label',
  'max-previews',
  'preview-ttl',
] as const

// What a deployment does not need is loaded on demand, which keeps its start short.
export const COMMANDS = {
  apply: { start: rollout({ goal: 'present' }), takes: APPLYING, needsSecrets: true },
  plan: {
    start: rollout({ goal: 'present', isPlan: true }),
    takes: [...APPLYING, 'fail-on-drift', 'fail-on-unhealthy'],
    needsSecrets: true,
    onlyReads: true,
  },
  wait: { start: rollout({ goal: 'as-is' }), takes: [], onlyReads: true, onlyWaits: true },
  delete: { start: rollout({ goal: 'absent' }), takes: ['force-delete'] },
  suspend: {
    start: rollout({ goal: 'present', manifests: 'off' }),
    takes: [],
    operation: 'suspend',
  },
  resume: { start: rollout({ goal: 'present', manifests: 'off' }), takes: [], operation: 'resume' },
  rollback: {
    start: rollout({ goal: 'present', manifests: 'lenient' }),
    takes: ['hold'],
    operation: 'rollback',
  },
  preview: {
    start: async (...given) => new (await import('../previews/preview.js')).Preview(...given),
    takes: [...PREVIEWING, 'pull-request'],
    needsSecrets: true,
    isForPreviews: true,
    runsForForks: true,
  },
  sweep: {
    start: async (...given) => new (await import('../previews/sweep.js')).Sweep(...given),
    takes: PREVIEWING,
    needsNoResources: true,
    isForPreviews: true,
  },
  list: { start: list, takes: APPLYING, onlyReads: true, needsNoResources: true },
  check: {
    start: async (...given) => (await import('./check.js')).check(...given),
    takes: [...APPLYING, 'base'],
    onlyReads: true,
    needsNoAzure: true,
  },
  status: {
    start: async (...given) => (await import('./status.js')).status(...given),
    takes: ['fail-on-unhealthy'],
    onlyReads: true,
    readsOnlyNames: true,
    needsNoResources: true,
  },
  export: {
    start: async (...given) => (await import('./export.js')).exportConfig(...given),
    takes: [],
    onlyReads: true,
    readsOnlyNames: true,
    needsNoResources: true,
  },
} as const satisfies Record<string, Command>

export type CommandName = keyof typeof COMMANDS

export function writes(name: CommandName): boolean {
  const command: Command = COMMANDS[name]
  return !command.onlyReads
}
