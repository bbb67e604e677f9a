import type { Intent } from '../engine/intent.js'
import type { Job, Services } from '../engine/job.js'
import { Rollout, type RolloutOptions } from '../engine/rollout.js'
import { commentOnRun } from '../previews/comments.js'
import { readCheck, readDeletion, readDeployment, readWait } from './inputs/readers/deployment.js'
import { readResume, readRollback, readSuspend } from './inputs/readers/operations.js'
import { readPreview, readSweep } from './inputs/readers/previews.js'
import { readList, readSurvey } from './inputs/readers/surveys.js'
import type { Reader } from './inputs/request.js'
import type { TAKEN } from './inputs/taken.js'
import { list } from './list.js'
import { withUndeclared } from './undeclared.js'

/** `inputs/taken.ts` says which inputs each takes. */
export interface Command {
  /** Follows the command's name in the command line's help. */
  readonly summary: string
  readonly read: Reader
  start(intent: Intent, services: Services): Job | Promise<Job>
  /** It writes nothing, so the command line asks for no approval. */
  readonly onlyReads?: boolean
}

function rollout(options: RolloutOptions): (intent: Intent, services: Services) => Job {
  return (intent, services) => {
    commentOnRun(intent, services)
    return new Rollout(intent, services, options)
  }
}

// What a deployment does not need is loaded on demand, which keeps its start short.
export const COMMANDS = {
  apply: {
    summary: 'creates or updates, and waits until the cluster runs the change',
    read: readDeployment,
    start: rollout({ goal: 'present' }),
  },
  plan: {
    summary: 'shows what apply would change',
    read: readDeployment,
    start: (...given) =>
      withUndeclared(rollout({ goal: 'present', isPlan: true })(...given), ...given),
    onlyReads: true,
  },
  wait: {
    summary: 'waits until the cluster runs what is live, and writes nothing',
    read: readWait,
    start: rollout({ goal: 'as-is' }),
    onlyReads: true,
  },
  delete: {
    summary: 'removes what is named',
    read: readDeletion,
    start: rollout({ goal: 'absent' }),
  },
  suspend: {
    summary: 'stops Flux from fetching and applying',
    read: readSuspend,
    start: rollout({ goal: 'present', manifests: 'off' }),
  },
  resume: {
    summary: 'starts Flux again, and waits',
    read: readResume,
    start: rollout({ goal: 'present', manifests: 'lenient' }),
  },
  rollback: {
    summary: 'goes back to the last healthy release, or to a commit',
    read: readRollback,
    start: rollout({ goal: 'present', manifests: 'lenient' }),
  },
  preview: {
    summary: 'deploys or removes the preview of a pull request',
    read: readPreview,
    start: async (...given) => new (await import('../previews/preview.js')).Preview(...given),
  },
  sweep: {
    summary: 'removes the previews of closed pull requests',
    read: readSweep,
    start: async (...given) => new (await import('../previews/sweep.js')).Sweep(...given),
  },
  list: {
    summary: 'shows which clusters are selected',
    read: readList,
    start: list,
    onlyReads: true,
  },
  check: {
    summary: 'builds and compares manifests, with no sign-in',
    read: readCheck,
    start: async (...given) => (await import('./check.js')).check(...given),
    onlyReads: true,
  },
  status: {
    summary: 'shows what runs where',
    read: readSurvey,
    start: async (...given) => (await import('./status.js')).status(...given),
    onlyReads: true,
  },
  history: {
    summary: 'lists the releases, newest first',
    read: readSurvey,
    start: async (...given) => (await import('./history.js')).history(...given),
    onlyReads: true,
  },
  export: {
    summary: 'writes what is live as a config file',
    read: readSurvey,
    start: async (...given) => (await import('./export.js')).exportConfig(...given),
    onlyReads: true,
  },
} as const satisfies Record<keyof typeof TAKEN, Command>

export type CommandName = keyof typeof COMMANDS

export function writes(name: CommandName): boolean {
  const command: Command = COMMANDS[name]
  return !command.onlyReads
}
