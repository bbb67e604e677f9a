import type { Complain } from '../../kind.js'
import type { FluxEntry } from './configuration.js'
import { notPem } from './sources.js'
import { type Source, SOURCE_BLOCKS, SOURCE_KINDS } from '../model/configuration.js'

const PROTECTED = 'configurationProtectedSettings'
export const BLOB_SIGN_INS = [
  'accountKey',
  'sasToken',
  'servicePrincipal',
  'managedIdentity',
  'localAuthRef',
]

/** The contradictions within a configuration's source, its ref and its credentials. */
export function checkSource(entry: FluxEntry, complain: Complain): void {
  const [kind, ...others] = SOURCE_KINDS.filter((known) => entry[SOURCE_BLOCKS[known]])
  checkKeys(entry, complain)
  if (!kind) return
  const block = SOURCE_BLOCKS[kind]
  for (const other of others) {
    complain(
      [SOURCE_BLOCKS[other]],
      `A configuration has one source, and this one also has ${block}.`,
    )
  }
  if (entry.sourceKind && entry.sourceKind !== kind && others.length === 0) {
    complain(['sourceKind'], `Is ${entry.sourceKind}, but the source is given as ${block}.`)
  }
  const source = entry[block] ?? {}
  const inSource: Complain = (path, message) => complain([block, ...path], message)
  checkRef(source, inSource)
  if (kind === 'GitRepository') checkGitCredentials(source, entry, complain)
  if (kind === 'Bucket') atMostOne(source, ['accessKey', 'localAuthRef'], inSource)
  if (kind === 'AzureBlob') {
    atMostOne(source, BLOB_SIGN_INS, inSource)
    atMostOne(
      source.servicePrincipal ?? {},
      ['clientSecret', 'clientCertificate'],
      (path, message) => inSource(['servicePrincipal', ...path], message),
    )
  }
}

/** Any other Git URL is for SSH. */
export function isHttpUrl(url = ''): boolean {
  return /^https?:/i.test(url)
}

function atMostOne(block: object, ways: readonly string[], complain: Complain): void {
  const given = new Map(Object.entries(block))
  const [first, ...others] = ways.filter((way) => given.get(way))
  for (const way of others) complain([way], `Cannot go with ${first}: give one way to sign in.`)
}

function checkRef({ repositoryRef = {} }: Source, complain: Complain): void {
  const given = Object.keys(repositoryRef)
  const isPinned = ['branch,commit', 'digest,tag'].includes(given.toSorted().join())
  if (given.length <= 1 || isPinned) return
  complain(
    ['repositoryRef', given[1] ?? ''],
    `${given.join(' and ')} cannot go together. Give one ref, a branch with a commit, or an OCI tag with a digest.`,
  )
}

function checkKeys({ [PROTECTED]: keys = {} }: FluxEntry, complain: Complain): void {
  for (const name of ['httpsKey', 'password', 'bearerToken']) {
    if (keys[name]?.reveal().trim().startsWith('ghs_')) {
      complain(
        [PROTECTED, name],
        "This is a job's token (ghs_), which expires when the job ends, and Flux would then stop fetching. Use a fine-grained token, a deploy key or a GitHub App.",
      )
    }
  }
  if (!keys.sshPrivateKey) return
  const objection = notPem(keys.sshPrivateKey.reveal())
  if (objection) complain([PROTECTED, 'sshPrivateKey'], objection)
  else if (!keys.sshPrivateKey.reveal().includes('PRIVATE KEY-----')) {
    complain([PROTECTED, 'sshPrivateKey'], 'Must be a private key, and this PEM holds none.')
  }
  if (keys.httpsKey) {
    complain([PROTECTED, 'sshPrivateKey'], 'Cannot go with an HTTPS key: give one way to sign in.')
  }
}

function checkGitCredentials(source: Source, entry: FluxEntry, complain: Complain): void {
  const keys = entry[PROTECTED] ?? {}
  if (source.localAuthRef && (source.httpsUser ?? keys.httpsKey ?? keys.sshPrivateKey)) {
    complain(
      ['gitRepository', 'localAuthRef'],
      'Cannot go with an HTTPS user, an HTTPS key or an SSH key: give one way to sign in.',
    )
  }
  if (source.url === undefined) return
  const { key, fields, message } = otherProtocolOf(source.url)
  if (keys[key]) complain([PROTECTED, key], message)
  for (const field of fields) if (source[field]) complain(['gitRepository', field], message)
}

/** The key and the fields that Flux does not use with this Git URL. */
export function otherProtocolOf(url?: string): { key: string; fields: string[]; message: string } {
  return isHttpUrl(url)
    ? {
        key: 'sshPrivateKey',
        fields: ['sshKnownHosts'],
        message: 'Is for SSH, but the URL is HTTP(S).',
      }
    : {
        key: 'httpsKey',
        fields: ['httpsUser', 'httpsCACert'],
        message: 'Is for HTTPS, but the URL is SSH.',
      }
}
