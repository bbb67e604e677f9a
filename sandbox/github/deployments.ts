import { type Context, Hono } from 'hono'
import type { Project } from './pull-request.js'
import type { Access } from './pull-requests.js'
import { type Account, pageOf, refuse, refuseField, timestamp } from './rest.js'

const STATES = ['error', 'failure', 'inactive', 'in_progress', 'queued', 'pending', 'success']
const FILTERS = ['environment', 'task', 'ref', 'sha'] as const
const LONGEST_DESCRIPTION = 140
const LONGEST_ENVIRONMENT = 255

export interface DeploymentStatus {
  readonly id: number
  readonly state: string
  readonly description?: string
  readonly environment_url?: string
  readonly log_url?: string
}

export interface Deployment {
  readonly id: number
  readonly ref: string
  readonly sha: string
  readonly task: string
  readonly environment: string
  readonly payload: unknown
  readonly transient_environment: boolean
  readonly production_environment: boolean
  readonly created_at: string
  readonly creator: Account
  /** Oldest first. */
  readonly statuses: DeploymentStatus[]
}

type NewDeployment = Partial<Deployment> & { auto_merge?: boolean; required_contexts?: string[] }

export function deploymentRoutes(access: Access): Hono {
  const open = (context: Context, level: 'read' | 'write'): Project =>
    access(context, level, ['deployments']).project
  const named = (context: Context, project: Project): Deployment =>
    project.deployments.find(({ id }) => String(id) === context.req.param('id')) ??
    refuse(404, 'Not Found')

  return new Hono()
    .get('/deployments', (context) => {
      const query = context.req.query()
      const found = open(context, 'read').deployments.filter((deployment) =>
        FILTERS.every((field) => !query[field] || query[field] === deployment[field]),
      )
      return pageOf(context, found.map(toJson).reverse())
    })
    .post('/deployments', async (context) => {
      const { project, caller } = access(context, 'write', ['deployments'])
      const given = await context.req.json<NewDeployment>()
      const { ref = '', environment = 'production', auto_merge = true } = given
      const sha = project.git.resolve(ref) ?? refuse(422, `No ref found for: ${ref}`)
      if (environment.length > LONGEST_ENVIRONMENT) {
        refuseField('Deployment', 'environment', 'environment is too long')
      }
      if (auto_merge && !project.git.contains(sha, 'heads/main')) {
        return context.json({ message: `Auto-merged main into ${ref} on deployment.` }, 202)
      }
      // The check of the very job that asks is still running, so not all of them are green.
      if (given.required_contexts?.length !== 0) {
        refuse(409, `Conflict: Commit status checks failed for ${ref}.`)
      }
      const deployment = {
        id: project.nextId(),
        ref,
        sha,
        task: given.task ?? 'deploy',
        environment,
        payload: given.payload ?? {},
        transient_environment: given.transient_environment ?? false,
        production_environment: given.production_environment ?? environment === 'production',
        created_at: timestamp(project.now()),
        creator: { login: caller.login, type: caller.type },
        statuses: [],
      }
      project.deployments.push(deployment)
      return context.json(toJson(deployment), 201)
    })
    .get('/deployments/:id/statuses', (context) =>
      pageOf(context, named(context, open(context, 'read')).statuses.toReversed()),
    )
    .post('/deployments/:id/statuses', async (context) => {
      const project = open(context, 'write')
      const deployment = named(context, project)
      const { auto_inactive = true, ...given } = await context.req.json<
        DeploymentStatus & { auto_inactive?: boolean }
      >()
      checkStatus(given)
      const status = { ...given, id: project.nextId() }
      deployment.statuses.push(status)
      if (auto_inactive && status.state === 'success') retireEarlier(project, deployment)
      return context.json(status, 201)
    })
}

function checkStatus({ state, description = '', environment_url }: DeploymentStatus): void {
  if (!STATES.includes(state)) refuseField('DeploymentStatus', 'state', 'state is not valid')
  if (description.length > LONGEST_DESCRIPTION) {
    refuseField('DeploymentStatus', 'description', 'description is too long')
  }
  if (environment_url && !/^https?:\/\//.test(environment_url)) {
    refuseField('DeploymentStatus', 'environment_url', 'environment_url must use http(s) scheme')
  }
}

/** GitHub itself retires only what is neither transient nor production. */
function retireEarlier(project: Project, latest: Deployment): void {
  for (const earlier of project.deployments) {
    if (earlier.id >= latest.id || earlier.environment !== latest.environment) continue
    if (earlier.transient_environment || earlier.production_environment) continue
    if (earlier.statuses.at(-1)?.state !== 'success') continue
    earlier.statuses.push({ id: project.nextId(), state: 'inactive' })
  }
}

function toJson({ statuses, ...deployment }: Deployment): object {
  return deployment
}
