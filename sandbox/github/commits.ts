import { createHash } from 'node:crypto'
import { Hono } from 'hono'
import type { GitRepository, Sources } from '../sources/sources.js'

export const SERVER_URL = 'https://github.com'
export const NOT_FOUND = { message: 'Not Found', status: '404' }

function tagObjectId(name: string, commit: string): string {
  return createHash('sha1').update(`tag ${name} ${commit}`).digest('hex')
}

function targetOf(repository: GitRepository, kind: string, name: string) {
  const tag = kind === 'tags' ? repository.tags().get(name) : undefined
  if (tag?.annotated) return { type: 'tag', sha: tagObjectId(name, tag.commit) }
  const sha = kind === 'heads' ? repository.branches().get(name) : tag?.commit
  return sha && { type: 'commit', sha }
}

function relation(repository: GitRepository, base: string, head: string): string {
  if (base === head) return 'identical'
  if (repository.contains(head, base)) return 'ahead'
  return repository.contains(base, head) ? 'behind' : 'diverged'
}

/** GitHub's API for commits, refs and comparisons, over the sandbox's Git repositories. */
export function createCommits(sources: Sources) {
  const app = new Hono<{ Variables: { repository: GitRepository } }>().basePath(
    '/repos/:owner/:name',
  )

  app.use('/:area{commits|git|compare}/*', async (c, next) => {
    const repository = sources.find(`${SERVER_URL}/${c.req.param('owner')}/${c.req.param('name')}`)
    if (!repository) return c.json(NOT_FOUND, 404)
    c.set('repository', repository)
    return next()
  })

  app.get('/commits/:ref{.+}', (c) => {
    const ref = c.req.param('ref')
    const sha = c.var.repository.resolve(ref)
    if (!sha) return c.json({ message: `No commit found for SHA: ${ref}`, status: '422' }, 422)
    return /\.sha\b/.test(c.req.header('accept') ?? '') ? c.text(sha) : c.json({ sha })
  })

  app.get('/git/commits/:sha', (c) => {
    const sha = c.req.param('sha')
    const message = c.var.repository.messageOf(sha)
    return message === undefined ? c.json(NOT_FOUND, 404) : c.json({ sha, message })
  })

  app.get('/git/ref/:ref{.+}', (c) => {
    const [kind = '', ...name] = c.req.param('ref').split('/')
    const object = targetOf(c.var.repository, kind, name.join('/'))
    return object ? c.json({ ref: `refs/${c.req.param('ref')}`, object }) : c.json(NOT_FOUND, 404)
  })

  app.get('/git/tags/:sha', (c) => {
    const sha = c.req.param('sha')
    for (const [tag, { commit, annotated }] of c.var.repository.tags()) {
      if (annotated && tagObjectId(tag, commit) === sha) {
        return c.json({ sha, tag, object: { type: 'commit', sha: commit } })
      }
    }
    return c.json(NOT_FOUND, 404)
  })

  app.get('/compare/:range{.+}', (c) => {
    const { repository } = c.var
    const refs = c.req.param('range').split('...')
    const [base, head] = refs.map((ref) => repository.resolve(ref))
    if (!base || !head) return c.json(NOT_FOUND, 404)
    const ofBase = repository.log(base)
    const ahead = [...repository.log(head)].filter((id) => !ofBase.has(id)).reverse()
    const [size, page] = [Number(c.req.query('per_page') ?? 250), Number(c.req.query('page') ?? 1)]
    return c.json({
      status: relation(repository, base, head),
      ahead_by: ahead.length,
      commits: ahead
        .slice((page - 1) * size, page * size)
        .map((sha) => ({ sha, commit: { message: repository.messageOf(sha) } })),
      base_commit: { sha: base },
    })
  })

  return app
}
