import { createHash } from 'node:crypto'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describeEvent } from '../../sandbox/runner/event.js'
import { createSandbox, type Sandbox, type SandboxOptions } from '../../sandbox/sandbox.js'
import { createFileClock } from '../file-clock.js'
import { documentedActions } from './role.js'
import type { Surroundings } from './stage.js'

const REPOSITORY = 'contoso/azure-gitops-action'

/** The writes that the live check sends to GitHub. The action sends none of them. */
function acceptBranchWrites({ github }: Sandbox): void {
  const project = github.pullRequests.of(REPOSITORY)
  const { git } = project
  const api = github.app.basePath(`/repos/${REPOSITORY}`)
  const blobId = (text: string): string => createHash('sha1').update(text).digest('hex')

  api.post('/git/refs', async (c) => {
    const { ref, sha } = await c.req.json()
    if (git.resolve(ref)) return c.json({ message: 'Reference already exists' }, 422)
    git.setBranch(ref.replace('refs/heads/', ''), sha)
    return c.json({ ref }, 201)
  })
  api.delete('/git/refs/:ref{.+}', (c) => {
    const branch = c.req.param('ref').replace('heads/', '')
    git.setBranch(branch, null)
    for (const one of project.pullRequests) if (one.branch === branch) one.close()
    return c.body(null, 204)
  })
  api.put('/contents/:path{.+}', async (c) => {
    const { branch, message, content, sha } = await c.req.json()
    const [path, text] = [c.req.param('path'), Buffer.from(content, 'base64').toString()]
    const old = git.files(branch)[path]
    if (old && sha !== blobId(old)) return c.json({ message: `${path} does not match` }, 409)
    const commit = git.commit({ branch, message, files: { [path]: text } })
    return c.json({ content: { sha: blobId(text) }, commit: { sha: commit } })
  })
  api.post('/pulls', async (c) => {
    const { head } = await c.req.json()
    return c.json(project.open({ branch: head, author: 'github-actions[bot]' }).toJSON(), 201)
  })
  api.patch('/pulls/:number', (c) => {
    project.pullRequests[Number(c.req.param('number')) - 1]?.close()
    return c.json({})
  })
}

/** What must not be in a recording: the ids and names, and every credential that went over the wire. */
function privateValues({ requests, entra }: Sandbox, others: string[]): string[] {
  const sent = requests.flatMap(({ headers, query, body }) => [
    headers.authorization?.split(' ')[1],
    ...[query.c, query.s, query.h],
    ...Object.values(body?.properties?.configurationProtectedSettings ?? {}),
    body?.properties?.azureBlob?.accountKey,
    body?.properties?.gitRepository?.repositoryRef?.commit?.slice(0, 12).replace(/^a+$/, ''),
  ])
  return [...new Set([entra.tenantId, entra.clientId, ...others, ...sent])].filter(Boolean)
}

/** The sandbox as the live check's surroundings, with real-life delays on a clock that skips them. */
export async function openRehearsal(options: SandboxOptions, print: Surroundings['print']) {
  const folder = mkdtempSync(join(tmpdir(), 'rehearsal-'))
  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text)
    return join(folder, name)
  }
  const clock = createFileClock(folder)
  const sandbox = createSandbox({ ...options, now: clock.now })
  const { certificate } = await sandbox.listen()
  const git = sandbox.sources.git(`https://github.com/${REPOSITORY}`)
  git.commit({ files: { 'README.md': 'A copy of the action.' } })
  acceptBranchWrites(sandbox)
  const cluster = sandbox.arm.addCluster({
    subscriptionId: '5f1b2c3d-0000-4000-8000-00000000c0de',
    resourceGroup: 'fabrikam-tests',
    name: 'northwind-aks',
    type: 'managedClusters',
  })
  const event = { name: 'workflow_dispatch', environment: 'live-check' }
  const { payload, variables } = describeEvent(sandbox, REPOSITORY, event)
  const env = {
    ...variables,
    ...clock.variables,
    NODE_EXTRA_CA_CERTS: write('certificate.pem', certificate),
    RUNNER_TEMP: folder,
    GITHUB_EVENT_PATH: write('event.json', JSON.stringify(payload)),
    GITHUB_STEP_SUMMARY: write('summary.md', ''),
    GITHUB_TOKEN: sandbox.github.token,
    FLUX_READ_TOKEN: 'a-token-that-reads',
    CLUSTER_ID: cluster.id,
    AZURE_CLIENT_ID: sandbox.entra.clientId,
    AZURE_TENANT_ID: sandbox.entra.tenantId,
    AZURE_ARM_ENDPOINT: sandbox.origins.arm,
    AZURE_AUTHORITY_HOST: sandbox.origins.entra,
  }
  // The sandbox does not list a caller's permissions, because the action never asks for them.
  const role = { actions: documentedActions() }
  const fetch = async (request: Request): Promise<Response> =>
    request.url.includes('/Microsoft.Authorization/permissions?')
      ? Response.json({ value: [role] })
      : sandbox.fetch(request)
  const { subscriptionId, resourceGroup, name } = cluster
  const names = [subscriptionId, resourceGroup, name, ...REPOSITORY.split('/'), env.FLUX_READ_TOKEN]
  const { now, sleep } = clock
  return {
    ...{ sandbox, cluster, git, role, project: sandbox.github.pullRequests.of(REPOSITORY) },
    surroundings: { env, fetch, now, sleep, print } satisfies Surroundings,
    leaksIn: (text: string): string[] =>
      privateValues(sandbox, [...names, `live-${variables.GITHUB_RUN_ID}`]).filter((value) =>
        text.toLowerCase().includes(value.toLowerCase()),
      ),
    async close(): Promise<void> {
      await sandbox.dispose()
      rmSync(folder, { recursive: true })
    },
  }
}
