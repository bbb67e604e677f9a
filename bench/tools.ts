import { mkdtempSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { prepareStep, emptyTranscript } from '../sandbox/runner/step.js'
import { measure } from './measure.js'
import { PATIENCE_SECONDS, propertiesOf, type Stage, type Tool } from './stage.js'

const BUNDLE = fileURLToPath(new URL('../dist/index.js', import.meta.url))
const GATE = fileURLToPath(new URL('peers/gate-main.ts', import.meta.url))

type Bundler = (
  entry: string,
  options: object,
) => Promise<{ code: string; assets: Record<string, { source: string | Buffer }> }>

/** The bundle, started as the runner starts it. It signs in by OIDC, and the peers by a secret. */
export function action({ sandbox, certificateFile, tools }: Stage, httpsKey?: string): Tool {
  return {
    name: httpsKey ? 'With https-key' : 'This action',
    httpsKey,
    async deploy(cluster, deployment) {
      const pinned = cluster.flux('shop')?.gitRepository?.repositoryRef?.commit
      const step = prepareStep(sandbox, {
        repository: deployment.repository,
        inputs: {
          ...sandbox.signInInputs(),
          // No peer builds the manifests of a new commit. Any other run has the default.
          'check-manifests': pinned === deployment.commit ? undefined : false,
          'cluster-id': cluster.id,
          config: { fluxConfigurations: { shop: propertiesOf({ ...deployment, httpsKey }) } },
          'reconciliation-wait-duration': `${PATIENCE_SECONDS}s`,
        },
      })
      const env = {
        ...step.env,
        ...tools,
        GITHUB_OUTPUT: step.write('output', ''),
        GITHUB_STEP_SUMMARY: step.write('summary.md', ''),
        NODE_EXTRA_CA_CERTS: certificateFile,
      }
      const run = await measure([process.execPath, BUNDLE], env, step.workspace)
      step.finish(run.exitCode, emptyTranscript())
      return run
    },
  }
}

/** The hand-written gate, bundled with the options of scripts/build.mjs. */
export async function bundledGate({ sandbox, folder, certificateFile }: Stage): Promise<Tool> {
  const ncc: Bundler = createRequire(import.meta.url)('@vercel/ncc')
  const options = { minify: true, quiet: true, cache: false, transpileOnly: true }
  const { code, assets } = await ncc(GATE, { ...options, mainFields: ['module', 'main'] })
  const bundle = mkdtempSync(join(folder, 'gate-'))
  for (const [name, { source }] of Object.entries({ ...assets, 'index.js': { source: code } })) {
    writeFileSync(join(bundle, name), source)
  }

  const { tenantId, clientId, clientSecret } = sandbox.entra
  return {
    name: 'Hand-written gate',
    deploy(cluster, deployment) {
      const job = {
        signIn: { tenantId, clientId, clientSecret, authorityHost: sandbox.origins.entra },
        endpoint: sandbox.origins.arm,
        subscriptionId: cluster.subscriptionId,
        resourceGroup: cluster.resourceGroup,
        clusterName: cluster.name,
        properties: propertiesOf(deployment),
        commit: deployment.commit,
        patienceSeconds: PATIENCE_SECONDS,
      }
      const env = { JOB: JSON.stringify(job), NODE_EXTRA_CA_CERTS: certificateFile }
      return measure([process.execPath, join(bundle, 'index.js')], env)
    },
  }
}
