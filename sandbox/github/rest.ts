import type { Context } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'

export interface Account {
  login: string
  type: 'Bot' | 'User'
}

/** Whoever a token stands for. Permissions are named and valued as in a workflow file. */
export interface Caller extends Account {
  permissions: Record<string, string | undefined>
}

export function accountOf(login: string): Account {
  return { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' }
}

/** Ends the request with an error in GitHub's shape. */
export function refuse(status: ContentfulStatusCode, message: string, errors?: object[]): never {
  const body = { message, errors, status: String(status) }
  throw new HTTPException(status, { res: Response.json(body, { status }) })
}

export function refuseField(resource: string, field: string, message: string): never {
  refuse(422, 'Validation Failed', [{ resource, code: 'custom', field, message }])
}

/** One page of `items`, 30 by default and 100 at most, with the `Link` header to the others. */
export function pageOf(context: Context, items: readonly object[]): Response {
  const size = Math.min(Number(context.req.query('per_page')) || 30, 100)
  const page = Number(context.req.query('page')) || 1
  const last = Math.ceil(items.length / size)
  const links = Object.entries({
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  }).map(([relation, number]) => {
    const url = new URL(context.req.url)
    url.searchParams.set('page', String(number))
    return `<${url.href}>; rel="${relation}"`
  })
  if (links.length > 0) context.header('link', links.join(', '))
  return context.json(items.slice((page - 1) * size, page * size))
}

/** GitHub's times have no fraction of a second. */
export function timestamp(at: number): string {
  return new Date(at).toISOString().replace(/\.\d+Z$/, 'Z')
}
