import dns, { type LookupAddress } from 'node:dns'
import { BlockList, isIP } from 'node:net'
import { Failure } from '../../core/problem.js'
import { input } from '../../core/wording.js'

function listOf(family: 'ipv4' | 'ipv6', ranges: readonly string[]): BlockList {
  const list = new BlockList()
  for (const [network = '', bits] of ranges.map((range) => range.split('/'))) {
    list.addSubnet(network, Number(bits), family)
  }
  return list
}

/** IANA's special-purpose ranges, and the address at which Azure's platform serves its machines. */
const SPECIAL_IPV4 = listOf('ipv4', [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16', '172.16.0.0/12'],
  ...['192.0.0.0/24', '192.0.2.0/24', '192.88.99.0/24', '192.168.0.0/16', '198.18.0.0/15'],
  ...['198.51.100.0/24', '203.0.113.0/24', '224.0.0.0/3', '168.63.129.16/32'],
])
/** Outside this lie the local ranges, and those that carry an IPv4 address. */
const GLOBAL_IPV6 = listOf('ipv6', ['2000::/3'])
const SPECIAL_IPV6 = listOf('ipv6', ['2001::/23', '2001:db8::/32', '2002::/16', '3fff::/20'])

/** Names that are never public, so that no resolver is asked about them. */
const SPECIAL_NAME =
  /^[^.]*\.?$|(^|\.)(localhost|local|internal|svc|arpa|test|invalid|example(\.(com|net|org))?)\.?$/

export function isPublicAddress(address: string): boolean {
  if (isIP(address) === 4) return !SPECIAL_IPV4.check(address, 'ipv4')
  return GLOBAL_IPV6.check(address, 'ipv6') && !SPECIAL_IPV6.check(address, 'ipv6')
}

type LookUp = (hostname: string) => Promise<LookupAddress[]>

const systemLookUp: LookUp = (hostname) => dns.promises.lookup(hostname, { all: true })

/** A manifest is outside text, so it may lead only to public HTTPS hosts, and to the listed ones. */
export class AddressGuard {
  constructor(
    /** Each is `host` or `host:port`, in lower case. */
    private readonly hosts: readonly string[] | 'none',
    private readonly lookUp = systemLookUp,
  ) {}

  /** Throws unless the URL may be fetched. `unlisted` ones still need `publicAddressesOf`. */
  check(url: URL, alsoListed?: string): 'listed' | 'unlisted' {
    if (this.hosts === 'none') {
      throw new Failure({ message: `Nothing is fetched under ${input('manifest-hosts', 'none')}.` })
    }
    const isHttps = url.protocol === 'https:'
    if (!isHttps && url.protocol !== 'http:') {
      throw new Failure({ message: `Nothing is fetched from a ${url.protocol} address.` })
    }
    const names = [url.host, `${url.hostname}:${url.port || (isHttps ? 443 : 80)}`]
    if (url.origin === alsoListed || this.hosts.some((it) => names.includes(it))) return 'listed'
    if (!isHttps) throw refusal(url, 'is not reached over HTTPS')
    const address = addressIn(url)
    const isPublic = address ? isPublicAddress(address) : !SPECIAL_NAME.test(url.hostname)
    if (!isPublic) throw refusal(url, 'is not a public address')
    return 'unlisted'
  }

  /** Connect to these alone: a second look-up could give others. */
  async publicAddressesOf(url: URL): Promise<LookupAddress[]> {
    const address = addressIn(url)
    const found = address
      ? [{ address, family: isIP(address) }]
      : await this.lookUp(url.hostname).catch(() => [])
    if (found.length === 0) throw refusal(url, 'has no address that this machine can find')
    if (found.every((it) => isPublicAddress(it.address))) return found
    throw refusal(url, 'is not a public address')
  }
}

function addressIn({ hostname }: URL): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '')
  return isIP(bare) ? bare : undefined
}

function refusal({ host }: URL, why: string): Failure {
  return new Failure({
    message: `${host} ${why}, so nothing was fetched from it.`,
    remedy: `If you trust it and this machine can reach it, give ${input('manifest-hosts', host)}.`,
  })
}
