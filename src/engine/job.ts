import type { Clock } from '../core/clock.js'
import { clusterId, type ClusterRef } from '../core/cluster.js'
import type { History } from '../core/history.js'
import type { Log } from '../core/log.js'
import { Cancelled, type Problem, problemOf, TimedOut } from '../core/problem.js'
import type { Redactor } from '../core/redactor.js'
import { type ClusterReport, emptyReport, type Report } from '../core/report.js'
import type { Releases } from '../core/release.js'
import type { RunContext } from '../core/run-context.js'
import { isRed, type Status, worstOf } from '../core/status.js'
import { diagnose, type DiagnosisContext } from '../diagnosis/diagnosis.js'
import type { Azure } from '../services/azure/azure.js'
import type { Fetcher } from '../services/downloads/fetcher.js'
import type { Remote } from '../services/git/fetch.js'
import type { GitHistory } from '../services/git/history.js'
import type { Git } from '../services/git/git.js'
import type { Machine } from '../services/git/programs.js'
import type { GitHub } from '../services/github/github.js'
import type { Transport } from '../services/http/transport.js'
import type { Intent } from './intent.js'

/** The world outside, as a command gets it. Nothing signs in before its first request. */
export interface Services {
  /** Unset where there is no workflow run or checkout to take a repository and commit from. */
  readonly run?: RunContext
  readonly clock: Clock
  readonly log: Log
  readonly redactor: Redactor
  readonly azure: Azure
  readonly github: GitHub
  readonly history: History
  /** The history of a repository on any Git host. Nothing, if git cannot fetch it. */
  readonly gitHistory: (remote: Remote) => Promise<GitHistory | undefined>
  readonly git: () => Promise<Git>
  /** The records of the releases on an Intent's clusters. */
  readonly releasesOf: (intent: Intent) => Releases
  /** For the charts, artifacts and repositories that manifests name. */
  readonly fetcher: () => Promise<Fetcher>
  readonly machine: Machine
  readonly wantsManifestsFile: boolean
  readonly transport: Transport
  /** Set in a terminal. Shows a plan, and tells whether it may be written. */
  readonly ask?: (plan: Details) => Promise<boolean>
  /** An existing folder for the files that a run writes. */
  readonly tempFolder: string
  /** Calls `publish` with the final, redacted Report however the run ends. Its errors are warnings. */
  onReport(publish: (report: Report) => Promise<void>): void
}

/** The part of a Report that a command has to tell. */
export type Details = Partial<Omit<Report, 'command' | 'status' | 'problem' | 'durationMs'>>

/** One command's work. */
export interface Job {
  run(): Promise<Outcome>
  /** What has happened so far. It is true at any moment, since a run can be cancelled at any. */
  details(): Details
}

export function reportOf(
  command: string,
  outcome: Outcome,
  details: Details,
  durationMs: number,
): Report {
  return { ...emptyReport(command), ...details, ...outcome, durationMs }
}

/** How a piece of work ended. */
export interface Outcome {
  readonly status: Status
  /** Why it is red, or why it was skipped. */
  readonly problem?: Problem
}

/** Where a task, a cluster or a wave stands. */
export type State = 'pending' | 'running' | Outcome

export function isDone(state: State): state is Outcome {
  return typeof state !== 'string'
}

export function isFailed(state: State): boolean {
  return isDone(state) && isRed(state.status)
}

export function isPassed(state: State): boolean {
  return isDone(state) && state.status !== 'skipped' && !isRed(state.status)
}

/** The worst outcome among the parts that are done. */
export function worstOutcome(states: readonly State[]): Outcome {
  const done = states.filter(isDone)
  const status = worstOf(done.map((part) => part.status))
  const problem = isRed(status) ? done.find((part) => part.status === status)?.problem : undefined
  return { status, problem }
}

/** The outcome of work that threw. Cancellation is thrown on, since it ends the whole run. */
export function outcomeOfError(error: unknown, context?: DiagnosisContext): Outcome {
  if (error instanceof Cancelled) throw error
  const status = error instanceof TimedOut ? 'timed-out' : 'failed'
  return { status, problem: diagnose(problemOf(error), context) }
}

/** A state as a Report shows it. Work is still running in a Report only if the run was cancelled. */
export function reported(state: State): Outcome {
  if (isDone(state)) return state
  return { status: state === 'pending' ? 'skipped' : 'cancelled' }
}

/** A cluster on which no resource was worked on. */
export function clusterReport(cluster: ClusterRef, outcome: Outcome): ClusterReport {
  const { name } = cluster
  return { id: clusterId(cluster), name, wave: 1, ...outcome, durationMs: 0, resources: [] }
}
