import { expect, test } from 'vitest'
import { findProgram } from '../../sandbox/programs.js'
import { createWorldWithTools } from '../support/world-with-tools.js'
import { overlay, PATH } from './support.js'

const PASSWORD = 'correct-horse-battery'
const SCRIPT = `
apiVersion: v1
kind: ConfigMap
metadata:
  name: script
  namespace: \${PREVIEW_NAMESPACE}
data:
  run: login \${DB_PASSWORD} \${HOME} $\${USER} $SHELL
`

test.skipIf(!findProgram('kustomize')).each([
  [{}, '`DB_PASSWORD`, `HOME`'],
  [{ 'substitute-secrets': `DB_PASSWORD=${PASSWORD}` }, '`HOME`'],
])('a preview with %j fails, since a script would lose %s', async (inputs, names) => {
  const world = await createWorldWithTools({ files: overlay() })
  const files = { 'deploy/preview/script.yaml': SCRIPT }
  const pr = world.project.open({ files })
  const {
    status,
    error,
    summary,
    files: written,
  } = await world.run(
    { command: 'preview', name: 'shop', path: PATH, 'poll-interval': '60s', ...inputs },
    { event: { payload: pr.event('opened') } },
  )
  expect(status).toBe('failed')
  expect(error).toContain(`nothing in place of ${names}, for which`)
  expect(pr.comments[0].body).toContain('nothing in place of')
  expect(Object.values(written).join()).toContain('login')
  expect(JSON.stringify([summary, written, pr.comments])).not.toContain(PASSWORD)
})
