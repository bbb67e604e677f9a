import { isAllowed, type Loss } from '../core/change.js'
import type { CommitMessage } from '../core/history.js'
import { Cancelled, type Problem, problemOf } from '../core/problem.js'
import { input } from '../core/wording.js'
import type { CommitRange, Context, Safety } from '../kinds/resource.js'

// Who allowed a loss: the input `allow-destroy`, or a line in the message of a commit that is deployed.

/** `git merge --squash` indents the messages that it joins, and GitHub gives them a bullet. */
const CONSENT_LINE = /^[ \t]*(?:[*-] )?`?Allow-Destroy[ \t]*:(.*)$/gim
const MAX_DESCRIBED = 10

type Asking = Pick<Context, 'history' | 'gitHistory' | 'log'>

/** The losses, each with what allows it. Commits are read only if the input leaves one open. */
export async function withConsent(
  losses: readonly Loss[],
  { allowDestroy }: Safety,
  commits: () => Promise<readonly CommitMessage[]>,
): Promise<Loss[]> {
  const isGiven = (loss: Loss): boolean => isAllowed(loss.names, allowDestroy)
  const messages = losses.every(isGiven) ? [] : await commits()
  const consents = messages.map(({ id, message }) => ({ id, names: namesAllowedBy(message) }))
  return losses.map((loss) => {
    if (isGiven(loss)) return { ...loss, allowedBy: input('allow-destroy') }
    const commit = consents.find(({ names }) => isAllowed(loss.names, names))
    return commit ? { ...loss, allowedBy: `\`Allow-Destroy\` in ${commit.id.slice(0, 7)}` } : loss
  })
}

/** The commits of these ranges. One that cannot be read allows nothing. */
export async function commitsIn(
  ranges: readonly CommitRange[],
  { history: known, gitHistory, log }: Asking,
): Promise<CommitMessage[]> {
  const read = async ({ remote, base, head }: CommitRange): Promise<CommitMessage[]> => {
    const history = known.repositoryAt(remote.url) ? known : await gitHistory(remote)
    const repository = history?.repositoryAt(remote.url)
    return history && repository ? history.messages(repository, head, base) : []
  }
  const lists = ranges.map((range) =>
    read(range).catch((error: unknown) => {
      if (error instanceof Cancelled) throw error
      const { message } = problemOf(error)
      log.warn({ message: `No \`Allow-Destroy\` line could be read. ${message}` })
      return []
    }),
  )
  return (await Promise.all(lists)).flat()
}

/** Why the losses may not happen: the safe remedy first, and then how to allow them. */
export function lossRefusal(losses: readonly Loss[], hasCommits: boolean): Problem | undefined {
  const refused = losses.filter(({ allowedBy }) => !allowedBy)
  if (refused.length === 0) return undefined
  const names = [...new Set(refused.map((loss) => loss.names[0]))].join(', ')
  // What goes with one owner starts with the same sentence, which is said once.
  const described = refused.slice(0, MAX_DESCRIBED).map(({ description }, index) => {
    const cause = /^.*?\. (?=\S+ \S+ goes with it\.)/.exec(description)?.[0]
    const isSaid = cause && refused[index - 1]?.description.startsWith(cause)
    return isSaid ? description.slice(cause.length) : description
  })
  const more = refused.length - described.length
  const remedies = [...new Set(refused.flatMap(({ remedy }) => remedy ?? []))]
  const byInput = `give ${input('allow-destroy', names)}`
  const consent = hasCommits
    ? `add the line \`Allow-Destroy: ${names}\` to a commit's message, or ${byInput}`
    : byInput
  return {
    reason: 'WouldDestroy',
    message: [...described, ...(more > 0 ? [`There are ${more} more like these.`] : [])].join(' '),
    remedy: [...remedies.slice(0, MAX_DESCRIBED), `If the loss is meant, ${consent}.`].join(' '),
  }
}

/** Whoever mends the first refusal should not learn of the losses only from the next run. */
export function together(first?: Problem, ofLosses?: Problem): Problem | undefined {
  if (!first || !ofLosses) return first ?? ofLosses
  const remedy = [first.remedy, ofLosses.remedy].filter(Boolean).join(' ')
  return { ...first, message: `${first.message}\n${ofLosses.message}`, remedy }
}

/** `true` is no name here: a line allows only what it lists. */
function namesAllowedBy(message: string): string[] {
  return [...message.matchAll(CONSENT_LINE)].flatMap(([, list = '']) =>
    list.split(',').map((name) => name.replace(/^[\s`'"]+|[\s`'".]+$/g, '')),
  )
}
