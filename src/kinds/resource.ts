import type { Change, FieldChange } from '../core/change.js'
import { clusterId, type ClusterRef } from '../core/cluster.js'
import type { Deadline } from '../core/deadline.js'
import type { History } from '../core/history.js'
import type { Log } from '../core/log.js'
import { Failure, type Problem } from '../core/problem.js'
import type { Releases } from '../core/release.js'
import type { Outputs } from '../core/report.js'
import type { RunContext } from '../core/run-context.js'
import type { Verdict } from '../core/verdict.js'
import type { Arm } from '../services/azure/azure.js'
import type { WireExtension } from '../services/azure/wire.js'
import type { Remote } from '../services/git/fetch.js'
import type { Git } from '../services/git/git.js'
import type { GitHistory } from '../services/git/history.js'
import type { Transport } from '../services/http/transport.js'

/** `as-is` changes nothing and judges what is there. */
export type Goal = 'present' | 'absent' | 'as-is'

export interface KindName {
  /** Its section of the config file. */
  readonly key: string
  readonly label: string
}

export interface Resource {
  readonly kind: KindName
  readonly name: string
  /** The keys of the resources that must be ready first. Deletion goes the other way. */
  readonly after: readonly string[]
  /** Needed by another resource, not asked for. */
  readonly isImplicit?: boolean
  /** Set if it is a cluster that can hold extensions and configurations. */
  readonly clusterId?: string
  /** Reads, and never writes. It is called again whenever its last read may be out of date. */
  plan(goal: Goal): Promise<Step>
}

export interface Step {
  readonly change: Change
  /** What the plan's read showed. */
  readonly outputs: Outputs
  readonly notes?: readonly string[]
  /** What shows that a later run has been on this cluster, whose other changes are then not written. */
  readonly superseded?: string
  /** Its own pin shows that this run is the latest, so it is written even if the cluster is `superseded`. */
  readonly isLatest?: boolean
  /** The inputs of a workflow step that undoes the change. */
  readonly undoInputs?: Readonly<Record<string, unknown>>
  /** Why the task ends red after its plan, with the change still shown. */
  readonly refusal?: Problem
  /** The commits whose messages can allow a loss. Unset: those of the push or the pull request. */
  readonly commits?: readonly CommitRange[]
  /** Absent when there is nothing to send. */
  readonly write?: () => Promise<WriteResult>
  /** It came from a poll, and adds to the change that was planned. */
  readonly isFollowUp?: boolean
  /** What a follow-up will write once the verdict is green, and a note in case it never does. */
  readonly later?: { readonly fields: readonly FieldChange[]; readonly ifOmitted: string }
  /** Reads, and never writes. */
  check(): Promise<Poll>
  /** After a failed check: what puts things back, or the reason why nothing can. */
  undo?(): Promise<Undo | string>
}

export interface Undo {
  readonly resource: Resource
  readonly note: string
}

/** The commits that `head` has and `base` lacks. */
export interface CommitRange {
  readonly remote: Remote
  readonly base: string
  readonly head: string
}

export function commitsOfRun({ run }: Pick<Context, 'run'>): CommitRange[] {
  const base = run?.baseCommit ?? run?.commitBeforePush
  if (!run || !base) return []
  return [{ remote: { url: `${run.serverUrl}/${run.repository}` }, base, head: run.commit }]
}

/** Stops a step that would write. A plan only says so, since it may be made before that is mended. */
export function refuseApply(
  { isPlan, log }: Pick<Context, 'isPlan' | 'log'>,
  problem: Problem,
): void {
  if (!isPlan) throw new Failure(problem)
  const message = `An apply would be refused. ${problem.message}`
  log.warn({ ...problem, message, isProminent: true })
}

export interface Poll {
  readonly verdict: Verdict
  readonly outputs: Outputs
  /** The step to write and follow from here on. With one, the verdict is not the last. */
  readonly next?: Step
}

/**
 * `not-sent`: a write that the wait can do without has failed. One that found the resource busy,
 * or was the first of two, says why a new plan is needed.
 */
export type WriteResult = 'sent' | 'not-sent' | { readonly planAgain: string }

/** What every resource works with. */
export interface Context {
  readonly arm: Arm
  readonly deadline: Deadline
  readonly log: Log
  readonly run?: RunContext
  readonly history: History
  /** For a repository that `history` does not know. Nothing, if git cannot fetch it. */
  readonly gitHistory: (remote: Remote) => Promise<GitHistory | undefined>
  readonly git: () => Promise<Git>
  readonly releases: Releases
  readonly waiting: Waiting
  readonly safety: Safety
  /** `command: plan`, which on a pull request is about the merge. Nothing is written or waited for. */
  readonly isPlan: boolean
  readonly transport: Transport
}

/** With the cluster that an extension or a configuration is on. */
export interface ClusterContext extends Context {
  readonly cluster: ClusterRef
  /** Every selected cluster, in the order of the waves. */
  readonly fleet: readonly ClusterRef[]
  /** A later wave starts on this cluster's verdict. */
  readonly gatesOthers: boolean
  /** The plan is for after the cluster has been replaced, so what is on it now does not count. */
  readonly willBeEmpty: boolean
  /** The cluster's extensions as first read, so that all who need them share one request. */
  readonly firstExtensions: () => Promise<WireExtension[]>
}

export interface Waiting {
  readonly deadlineMs: number
  /** Unset: adaptive. */
  readonly pollIntervalMs?: number
  /** Unset: from the kustomization's retry interval. */
  readonly failureGraceMs?: number
  /** Kustomizations, as `name` or `configuration/name`. Empty for all. */
  readonly waitFor: readonly string[]
}

export interface Safety {
  readonly allowDestroy: true | readonly string[]
  readonly forceDelete: boolean
  readonly resendSecrets: boolean
  readonly rollback: boolean
  readonly failOnDrift: boolean
  readonly failOnUnhealthy: boolean
}

export function keyOf({ kind, name }: Pick<Resource, 'kind' | 'name'>): string {
  return `${kind.key}/${name}`
}

export function labelOf({ kind, name }: Pick<Resource, 'kind' | 'name'>): string {
  return `${kind.label} ${name}`
}

/** The newest version that extensions and Flux configurations share. */
export const API_VERSION = '2024-11-01'

export function childId(cluster: ClusterRef, { key }: KindName, name: string): string {
  return `${clusterId(cluster)}/providers/Microsoft.KubernetesConfiguration/${key}/${name}`
}
