import { type Context, Hono } from 'hono'
import type { Comment } from './pull-request.js'
import type { Access } from './pull-requests.js'
import { pageOf, refuse, refuseField, timestamp } from './rest.js'

const LONGEST_BODY = 65_536

/** A pull request's comments are issue comments, so either permission opens them. */
const PERMISSIONS = ['pull-requests', 'issues']

export function commentRoutes(access: Access): Hono {
  return new Hono()
    .get('/issues/:number/comments', (context) => {
      const { pullRequest } = access(context, 'read', PERMISSIONS)
      return pageOf(context, pullRequest().comments.map(toJson))
    })
    .post('/issues/:number/comments', async (context) => {
      const { pullRequest, caller } = access(context, 'write', PERMISSIONS)
      return context.json(toJson(pullRequest().comment(caller, await bodyOf(context))), 201)
    })
    .patch('/issues/comments/:id', async (context) => {
      // Write access may edit anybody's comment.
      const { project } = access(context, 'write', PERMISSIONS)
      const comment = project.pullRequests
        .flatMap(({ comments }) => comments)
        .find(({ id }) => String(id) === context.req.param('id'))
      if (!comment) refuse(404, 'Not Found')
      comment.body = await bodyOf(context)
      comment.versions.push(comment.body)
      return context.json(toJson(comment))
    })
}

async function bodyOf(context: Context): Promise<string> {
  const { body } = await context.req.json<{ body?: unknown }>()
  if (typeof body !== 'string' || body.trim() === '') {
    refuseField('IssueComment', 'body', 'Body cannot be blank')
  }
  if (body.length > LONGEST_BODY) {
    refuseField('IssueComment', 'body', `Body is too long (maximum is ${LONGEST_BODY} characters)`)
  }
  return body
}

function toJson({ id, user, body, createdAt }: Comment): object {
  return { id, user, body, created_at: timestamp(createdAt) }
}
