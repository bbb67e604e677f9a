import { randomUUID } from 'node:crypto'
import { isConflict } from '../../src/services/azure/faults.js'
import { accepted, type Answer, type Arm, base64, describe } from './arm.js'
import { type Finding, messageOf, type Outcome } from './findings.js'
import type { Stage } from './stage.js'
import { checkTiming, TIMING_CLAIMS } from './timing.js'

/** The probes are suspended, and this host cannot exist, so the cluster fetches nothing. */
const NOWHERE = 'https://live-check.invalid'
const LONGEST_PREVIEW_NAME = 30
const MASKS: unknown[] = [undefined, null, '', '<redacted>']

const OUT_OF_REACH: Record<string, string> = {
  'A failed operation gives its cause': 'It cannot be provoked safely.',
  'A 429 passes, with or without Retry-After': "It would spend the subscription's quota.",
  'An offline cluster says so': 'It would take the cluster down.',
  'Bucket, Blob and OCI sources report their revisions': 'The check has only Git to fetch from.',
  "The cluster's clock is close to Azure's": 'ARM does not tell a slow clock from a late status.',
  'Deleting a preview uninstalls its Helm release': 'ARM shows nothing of a deleted configuration.',
  'A provisioned cluster can be written': 'The check writes to no cluster resource.',
  'An extension can be written again': 'The check changes no extension.',
}

/** Checks what the action assumes of Azure, on the running configuration and on two of its own. */
export async function checkAssumptions(stage: Stage, arm: Arm): Promise<Finding[]> {
  const findings: Finding[] = []
  async function check(claim: string, observe: () => Promise<Outcome>): Promise<void> {
    stage.print(`Checking: ${claim}`)
    const outcome = await observe().catch((error: unknown) => ({ seen: messageOf(error) }))
    findings.push({ claim, ...outcome })
  }

  await check('The mended configuration is Compliant, and names its revision', async () => {
    const read = async (): Promise<Answer['body']> =>
      (await arm.get(`fluxConfigurations/${stage.name}`)).properties
    let properties = await read()
    await arm.until(
      'Pending',
      async () => (properties = await read()).complianceState !== 'Pending',
    )
    const [applied = 'no applied revision'] =
      JSON.stringify(properties.statuses).match(/Applied revision: [^"]+/) ?? []
    const { complianceState, gitRepository } = properties
    const holds =
      complianceState === 'Compliant' && applied.endsWith(gitRepository.repositoryRef.commit)
    return { holds, seen: `${complianceState}, ${applied}` }
  })
  await checkGitProbe(stage, arm, check)
  await checkBlobProbe(stage, arm, check)

  stage.print('Checking: when writes and statuses arrive')
  const timing = await checkTiming(stage, arm).catch((error: unknown) =>
    Object.values(TIMING_CLAIMS).map((claim) => ({ claim, seen: messageOf(error) })),
  )
  const unchecked = Object.entries(OUT_OF_REACH).map(([claim, seen]) => ({ claim, seen }))
  return [...findings, ...timing, ...unchecked]
}

type Check = (claim: string, observe: () => Promise<Outcome>) => Promise<void>

async function checkGitProbe(stage: Stage, arm: Arm, check: Check): Promise<void> {
  const name = `${stage.name}-probe`.padEnd(LONGEST_PREVIEW_NAME, '0')
  const path = `fluxConfigurations/${name}`
  const secret = base64(randomUUID())
  const source = { url: `${NOWHERE}/probe.git`, repositoryRef: { branch: 'main' } }
  const spec = {
    scope: 'namespace',
    namespace: stage.name,
    suspend: true,
    sourceKind: 'GitRepository',
    gitRepository: { ...source, repositoryRef: { commit: 'a'.repeat(40) } },
    kustomizations: { kept: { postBuild: { substitute: { A: 'a', B: 'b' } } }, dropped: {} },
    configurationProtectedSettings: { username: base64(randomUUID()), password: secret },
  }
  const read = async (): Promise<Answer['body']> => (await arm.get(path)).properties
  const interval = (syncIntervalInSeconds: number): object => ({
    kustomizations: { kept: { syncIntervalInSeconds } },
  })

  async function keysAfter(patch: object, expected: string): Promise<Outcome> {
    const keys = async (): Promise<string> =>
      Object.keys((await read()).configurationProtectedSettings ?? {})
        .sort()
        .join()
    await arm.write('PUT', path, spec)
    if ((await keys()) !== 'password,username') return { seen: 'Azure does not show the keys.' }
    await arm.write('PATCH', path, patch)
    const after = await keys()
    return { holds: after === expected, seen: `the keys are then [${after}]` }
  }

  await check('A suspended configuration with a 30-character name can be made', async () => {
    const answer = await arm.send('PUT', path, spec)
    if (answer.status === 400) return { holds: false, seen: describe(answer) }
    await arm.until('The operation', () => arm.hasSucceeded(accepted(answer)))
    const { suspend, complianceState } = await read()
    return { holds: suspend === true, seen: `suspend=${suspend}, ${complianceState}` }
  })

  await check('A repeated PUT is accepted', async () => {
    await read()
    const answer = await arm.send('PUT', path, spec)
    if (answer.status >= 300) return { holds: false, seen: describe(answer) }
    await arm.until('The operation', () => arm.hasSucceeded(answer))
    return { holds: true, seen: `${answer.status}, ${answer.operationUrl ? 'an' : 'no'} operation` }
  })

  await check('Protected settings are never shown', async () => {
    const properties = await read()
    const shown = JSON.stringify(properties.configurationProtectedSettings)
    return { holds: !JSON.stringify(properties).includes(secret), seen: `${shown}` }
  })

  await check('A PATCH without protected settings keeps them', () =>
    keysAfter(interval(601), 'password,username'),
  )
  await check('A PATCH of one protected setting keeps the others', () =>
    keysAfter({ configurationProtectedSettings: { password: secret } }, 'password,username'),
  )
  await check('null removes one protected setting', () =>
    keysAfter({ configurationProtectedSettings: { username: null, password: secret } }, 'password'),
  )

  await check('null removes a kustomization, a variable and a pin', async () => {
    await arm.write('PATCH', path, {
      gitRepository: { ...source, repositoryRef: { branch: 'main', commit: null } },
      kustomizations: { kept: { postBuild: { substitute: { A: 'a', B: null } } }, dropped: null },
    })
    const { gitRepository, kustomizations } = await read()
    const left = Object.entries({
      kustomization: kustomizations.dropped,
      variable: kustomizations.kept.postBuild.substitute.B,
      pin: gitRepository.repositoryRef.commit,
    }).flatMap(([what, value]) => (value ? [what] : []))
    return { holds: left.length === 0, seen: `what is left: ${left.join(', ') || 'none'}` }
  })

  await check('systemData gives the time of the last write', async () => {
    const sentAt = stage.now()
    await arm.write('PATCH', path, interval(602))
    const { lastModifiedAt } = (await arm.get(path)).systemData ?? {}
    const modifiedAt = Date.parse(lastModifiedAt)
    return {
      holds: modifiedAt > sentAt - 5000 && modifiedAt < stage.now() + 5000,
      seen: `sent at ${new Date(sentAt).toISOString()}, lastModifiedAt ${lastModifiedAt}`,
    }
  })

  await check('A write during an operation is accepted, or refused as a conflict', async () => {
    const first = accepted(await arm.send('PATCH', path, interval(603)))
    if (await arm.hasSucceeded(first)) return { seen: 'The first operation was over too soon.' }
    const second = await arm.send('PATCH', path, interval(604))
    const isRefused = [409, 412, 423].includes(second.status) || isConflict(second.body)
    return { holds: second.status < 300 || isRefused, seen: describe(second) }
  })
}

async function checkBlobProbe(stage: Stage, arm: Arm, check: Check): Promise<void> {
  const path = `fluxConfigurations/${stage.name}-blob`
  await check("A blob's key is masked in a way that the action knows", async () => {
    await arm.write('PUT', path, {
      scope: 'namespace',
      namespace: stage.name,
      suspend: true,
      sourceKind: 'AzureBlob',
      azureBlob: { url: NOWHERE, containerName: 'probe', accountKey: base64(randomUUID()) },
      kustomizations: { kept: {} },
    })
    const { accountKey } = (await arm.get(path)).properties.azureBlob
    return { holds: MASKS.includes(accountKey), seen: `accountKey: ${JSON.stringify(accountKey)}` }
  })
}
