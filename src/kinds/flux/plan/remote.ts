import type { Remote } from '../../../services/git/fetch.js'
import type { Context } from '../../resource.js'
import type { Configuration, FluxSpec, Source } from '../model/configuration.js'

/** A Git source, with the credential that this step was given for it. */
export function remoteOf(source: Source, spec?: FluxSpec): Remote {
  const text = (field: string): string | undefined =>
    typeof source[field] === 'string' ? source[field] : undefined
  const { httpsKey, sshPrivateKey } = spec?.configurationProtectedSettings ?? {}
  return {
    url: source.url ?? '',
    httpsUser: text('httpsUser'),
    httpsCaCert: text('httpsCACert'),
    sshKnownHosts: text('sshKnownHosts'),
    httpsKey: httpsKey ?? undefined,
    sshPrivateKey: sshPrivateKey ?? undefined,
  }
}

/**
 * The context, with git's history for a source that GitHub does not know. Git fetches all its
 * commits, so that is done only where they tell something: for a ref that moves, or a short commit.
 */
export async function withHistoryOf<C extends Context>(
  context: C,
  spec: FluxSpec,
  live: Configuration | undefined,
): Promise<C> {
  const source = { ...live?.source, ...spec.source }
  const { url, repositoryRef: { commit, branch, tag } = {} } = source
  const isGit = (spec.sourceKind ?? live?.sourceKind ?? 'GitRepository') === 'GitRepository'
  const isAwaited = !context.isPlan && spec.waitForReconciliation
  const isUseful = commit ? commit.length < 40 : isAwaited && (branch ?? tag)
  if (!isGit || !url || !isUseful || context.history.repositoryAt(url)) return context
  const history = await context.gitHistory(remoteOf(source, spec))
  return history ? { ...context, history } : context
}
