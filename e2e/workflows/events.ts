import assert from 'node:assert/strict'
import { parse, stringify } from 'yaml'
import { setUp } from './shop.js'
import type { Stage } from './stage.js'

const configOf = (path: string): string =>
  stringify({ fluxConfigurations: { shop: { path, substitute: { IMAGE_REPOSITORY: 'shop' } } } })

/** One caller of deploy.yml with no `command`, on the events that the examples do not use. */
export async function* events(stage: Stage): AsyncGenerator<string> {
  const { production } = setUp(stage)
  const { git, sandbox } = stage
  const { uses } = parse(stage.files['workflows/plan.yml'] ?? '').jobs.production
  const { clientId, tenantId } = sandbox.entra
  const target = { 'client-id': clientId, 'tenant-id': tenantId, 'cluster-id': production.id }
  function callWith(inputs: object): void {
    const job = {
      uses,
      with: { ...target, 'wait-for-reconciliation': 'false', ...inputs },
      secrets: 'inherit',
    }
    const on = { push: {}, merge_group: {}, workflow_run: { workflows: ['Build'] } }
    stage.files['workflows/deploy.yml'] = stringify({ on, jobs: { deploy: job } })
  }
  const live = () => production.flux('shop')

  yield 'a merge queue plans, and writes nothing'
  callWith({ name: 'shop', path: './deploy/production', 'https-user': 'git' })
  stage.secrets.GITOPS_HTTPS_KEY = 'a-token-that-reads'
  stage.secrets.GITOPS_CLIENT_SECRET = 'of-another-application'
  const base = git.resolve('main')
  const branch = `gh-readonly-queue/main/pr-1-${base}`
  const queued = git.commit({ branch, files: { 'notes.txt': 'not merged' } })
  const group = { base_ref: 'refs/heads/main', head_ref: `refs/heads/${branch}`, head_sha: queued }
  const payload = { action: 'checks_requested', merge_group: { ...group, base_sha: base } }
  const plan = await stage.run('deploy.yml', { name: 'merge_group', branch, payload })
  const { command, changed } = JSON.parse(plan.needs.deploy?.outputs.result ?? '')
  assert.deepEqual([plan.isGreen, command, changed, plan.writes], [true, 'plan', true, 0])
  assert.deepEqual(production.fluxNames(), [])

  yield 'a push applies, with an inherited GITOPS_HTTPS_KEY, and by OIDC despite a GITOPS_CLIENT_SECRET'
  const push = await stage.run('deploy.yml')
  assert.deepEqual([push.isGreen, push.statuses], [true, ['applied']])
  assert.equal(live()?.gitRepository?.repositoryRef?.commit, base)
  const sent = sandbox.requests.findLast(({ method }) => method === 'PUT')
  assert.ok(JSON.stringify(sent?.body).includes(btoa(stage.secrets.GITOPS_HTTPS_KEY)))

  yield 'after another workflow, the config file is that of the commit that it built'
  callWith({ 'config-file': 'gitops.yml', 'allow-destroy': 'true' })
  const built = git.commit({ files: { 'gitops.yml': configOf('./deploy/staging') } })
  git.commit({ files: { 'gitops.yml': configOf('./deploy/preview') } })
  const after = await stage.run('deploy.yml', {
    name: 'workflow_run',
    payload: { workflow_run: { event: 'push', head_branch: 'main', head_sha: built } },
  })
  assert.deepEqual(
    [after.isGreen, live()?.gitRepository?.repositoryRef?.commit, live()?.kustomizations.app?.path],
    [true, built, './deploy/staging'],
  )

  yield 'an inline config is known by the names in it, whatever else it says'
  const digests: (string | undefined)[] = []
  for (const config of [
    configOf('./deploy/staging'),
    '# The shop\n{ "fluxConfigurations": { "shop": { "path": "./deploy/staging" } } }',
    'extensions: { shop: { extensionType: contoso.shop } }',
  ]) {
    callWith({ command: 'plan', config })
    assert.equal((await stage.run('deploy.yml')).isGreen, true)
    digests.push(/(?<=::set-output:: digest=)\w{64}/.exec(stage.log)?.[0])
  }
  assert.ok(digests.every(Boolean), 'This scene needs yq on PATH.')
  assert.equal(digests[0], digests[1])
  assert.notEqual(digests[0], digests[2])
}
