import { Redactor } from '../../src/core/redactor.js'
import { AddressGuard } from '../../src/services/downloads/address-guard.js'
import { Fetcher, type FetcherOptions } from '../../src/services/downloads/fetcher.js'
import { Git } from '../../src/services/git/git.js'
import { machine } from './machine.js'

/** A fetcher with no logins and no cache, for which these hosts are listed. */
export function fetcherFor(
  hosts: readonly string[],
  options: Partial<FetcherOptions> = {},
): Fetcher {
  return new Fetcher({
    guard: new AddressGuard(hosts),
    git: new Git(machine),
    redactor: new Redactor(() => {}),
    ...{ machine, clock: machine.clock, env: {} },
    ...options,
  })
}
