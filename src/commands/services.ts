import { systemClock } from '../core/clock.js'
import type { RunContext } from '../core/run-context.js'
import type { Intent } from '../engine/intent.js'
import type { Services } from '../engine/job.js'
import { createAzure } from '../services/azure/azure.js'
import { lazy, Memo } from '../services/cache.js'
import { GitHub } from '../services/github/github.js'
import { createHistory } from '../services/github/history.js'
import { Transport } from '../services/http/transport.js'
import { gitServices } from './git.js'
import { ReleaseLog } from './releases.js'
import type { Host } from './run.js'

export function createServices(
  intent: Intent,
  host: Host,
  run: RunContext | undefined,
  onReport: Services['onReport'],
): Omit<Services, 'releasesOf'> & { releasesOf(intent: Intent): ReleaseLog } {
  const { tempFolder, log, redactor, cancellation, httpClient, idToken } = host
  const clock = systemClock(cancellation)
  const transport = new Transport({ clock, log, httpClient })
  // GitHub is still told of a run that was cancelled, so its clock goes on.
  const uncancelled = new Transport({ clock: systemClock(), log, httpClient })
  const github = new GitHub({ run, token: intent.githubToken, transport: uncancelled, log })
  const git = gitServices(intent, host, { run, clock, onReport })
  const logs = new Memo<ReleaseLog, Intent['selection']>()
  const services = {
    ...{ run, tempFolder, log, redactor, clock, transport, github, onReport },
    ...git,
    fetcher: lazy(async () =>
      (await import('./fetcher.js')).createFetcher(intent, host, { ...git, run, transport }),
    ),
    wantsManifestsFile: host.wantsManifestsFile,
    history: host.history ?? createHistory(github, run),
    azure: createAzure({ signIn: intent.signIn, transport, redactor, idToken }),
    releasesOf: (asking: Intent): ReleaseLog =>
      logs.get(asking.selection, () => new ReleaseLog(asking, services)),
  }
  return services
}
