import { readFileSync } from 'node:fs'
import { type Arm, describe } from './arm.js'
import type { Finding, Outcome } from './findings.js'

/** The actions of the role that the manual tells users to create. */
export function documentedActions(): string[] {
  const page = readFileSync(new URL('../../docs/setup.md', import.meta.url), 'utf8')
  const lists = page.match(/(?<="Actions": )\[[^\]]*\]/g)
  const list = lists?.find((text) => text.includes('fluxConfigurations/write'))
  if (!list) throw new Error('docs/setup.md defines no role that writes Flux configurations.')
  return JSON.parse(list)
}

function without(actions: string[], others: string[]): string[] {
  return actions.filter((one) => !others.some((other) => other.toLowerCase() === one.toLowerCase()))
}

/** Whether the identity has the documented role and no other. A wider one would prove nothing. */
export async function checkIdentity(arm: Arm): Promise<Outcome> {
  const answer = await arm.readCluster(
    '/providers/Microsoft.Authorization/permissions',
    '2022-04-01',
  )
  if (answer.status === 403) {
    // Reader, Contributor and Owner all allow this read.
    return { holds: true, seen: 'the identity is less than a Reader, and may not list its roles' }
  }
  if (answer.status !== 200) return { seen: `Its roles cannot be listed: ${describe(answer)}` }
  const held: string[] = answer.body.value.flatMap((role: { actions: string[] }) => role.actions)
  const documented = documentedActions()
  const [extra, missing] = [without(held, documented), without(documented, held)]
  if (extra.length > 0) return { seen: `The identity may do more: ${extra.slice(0, 5).join(', ')}` }
  if (missing.length > 0) return { seen: `The identity lacks ${missing.join(', ')}` }
  return { holds: true, seen: `the identity has its ${documented.length} actions and no other` }
}

/** Every request of the run tests the role, so the answer is known only at the end. */
export function judgeRole(
  identity: Outcome,
  findings: readonly Finding[],
  isWhole: boolean,
): Finding {
  const claim = 'The documented least role is enough'
  if (!identity.holds) return { claim, seen: identity.seen }
  const refused = findings.find(({ seen }) =>
    /AuthorizationFailed|authorization to perform/.test(seen),
  )
  if (refused) return { claim, holds: false, seen: refused.seen }
  if (!isWhole) return { claim, seen: 'The check stopped before it had used the whole role.' }
  return { claim, holds: true, seen: `nothing was refused, and ${identity.seen}` }
}
