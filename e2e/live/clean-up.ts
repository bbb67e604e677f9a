import { accepted, type Arm } from './arm.js'
import type { Branch } from './branch.js'
import { messageOf, type Outcome } from './findings.js'
import type { Stage } from './stage.js'

export async function fluxExtensions(arm: Arm): Promise<string[]> {
  return (await arm.list('extensions'))
    .filter(({ properties }) => properties.extensionType.toLowerCase() === 'microsoft.flux')
    .map(({ name }) => name)
}

/** Waits out a running operation, which a cancelled check may have left. */
async function remove(arm: Arm, path: string): Promise<void> {
  await arm.until(`Deleting ${path}`, async () => {
    const live = await arm.send('GET', path)
    if (live.status === 404) return true
    const isBusy = /^(Creating|Updating|Deleting|Accepted)$/i
    if (isBusy.test(accepted(live).body.properties.provisioningState)) return false
    const answer = await arm.send('DELETE', path)
    if (![409, 429].includes(answer.status) && answer.status < 500) accepted(answer)
    return false
  })
}

/** Finds what is the check's by name alone, so it also works after a run that was killed. */
export async function cleanUp({ name }: Stage, arm: Arm, branch: Branch): Promise<Outcome> {
  const configurations = async (): Promise<string[]> =>
    (await arm.list('fluxConfigurations')).map((configuration) => configuration.name)
  const problems: string[] = []
  const note = (error: unknown): unknown => problems.push(messageOf(error))

  async function cleanCluster(): Promise<void> {
    for (const other of await configurations()) {
      if (`${other}-`.startsWith(`${name}-`)) {
        await remove(arm, `fluxConfigurations/${other}`).catch(note)
      }
    }
    if (!(await fluxExtensions(arm)).includes(name)) return
    const users = await configurations()
    if (users.length > 0) throw new Error(`The extension ${name} stays, for ${users.join(', ')}.`)
    await remove(arm, `extensions/${name}`)
  }

  await cleanCluster().catch(note)
  await branch.remove().catch(note)
  return { holds: problems.length === 0, seen: problems.join(' ') || `nothing of ${name} is left` }
}
