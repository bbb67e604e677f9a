import { base64 } from './arm.js'
import { repositoryUrl, required, type Stage } from './stage.js'

export const REPOSITORY_URL = 'https://github.com/example/live-check'
const HIDDEN = base64('hidden')
const GUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/gi
/** A commit or a digest, or the 12 digits of a commit in a chart's version. */
const HASH = /\b[0-9a-f]{40,64}\b|(?<=\+)[0-9a-f]{12}\b/g
const TOKEN = /\beyJ[\w-]+\.[\w.-]+|\b(?:gh[a-z]|github_pat)_\w+/g
const SECRET_FIELD = /\.(configurationProtectedSettings\.[^.]+|accountKey)$/
const PERSON_FIELD = /\.(createdBy|lastModifiedBy)$/
const PROSE_FIELD = /\.(message|errorMessage)$/

function literal(text: string): string {
  return text.replace(/[^\w-]/g, '\\$&')
}

function mapStrings(
  value: unknown,
  change: (text: string, path: string) => string,
  path = '',
): unknown {
  if (typeof value === 'string') return change(value, path)
  if (Array.isArray(value)) return value.map((one) => mapStrings(one, change, path))
  if (typeof value !== 'object' || value === null) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, one]) => [key, mapStrings(one, change, `${path}.${key}`)]),
  )
}

/** Numbers values as they first appear, so that equal ones stay equal and tell nothing else. */
function numbering(): (value: string) => string {
  const numbers = new Map<string, string>()
  return (value) => {
    const key = value.toLowerCase()
    if (!numbers.has(key)) numbers.set(key, String(numbers.size))
    return numbers.get(key) ?? ''
  }
}

/** The secrets that the check was given or has sent, in plain text and in base64. */
function secretsOf(traffic: object, { env }: Stage): string[] {
  const secrets = [env.FLUX_READ_TOKEN?.trim(), env.GITHUB_TOKEN].filter((one) => one !== undefined)
  mapStrings(traffic, (text, path) => {
    if (path.includes('.request.') && SECRET_FIELD.test(path)) secrets.push(atob(text))
    return text
  })
  return secrets.filter(Boolean).flatMap((secret) => [base64(secret), secret])
}

/** A copy of the traffic without what identifies its owner, or grants access. */
export function scrub<Traffic extends object>(traffic: Traffic, stage: Stage): Traffic {
  const { env, signIn } = stage
  const [, , , , group = '', , , , cluster = ''] = stage.clusterId.split('/')
  const repository = required(env, 'GITHUB_REPOSITORY')
  const { host } = new URL(repositoryUrl(env))
  const names = [group, cluster, signIn.tenantId ?? '', host, ...repository.split('/')]
  const anyName = new RegExp(
    `(?<![a-z0-9])(${names.filter(Boolean).map(literal).join('|')})(?![a-z0-9])`,
    'gi',
  )
  const secrets = secretsOf(traffic, stage)
  const [guidNumber, hashNumber] = [numbering(), numbering()]

  return mapStrings(traffic, (original, path) => {
    if (PERSON_FIELD.test(path)) return 'user@example.com'
    const text = secrets
      .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), original)
      .replace(TOKEN, HIDDEN)
      .replace(/([?&](?!api-version=)[\w$-]+=)[^&\s'"]+/gi, '$1PLACEHOLDER')
      .replaceAll(new URL(signIn.armEndpoint).origin, 'https://management.azure.com')
      .replace(new RegExp(literal(repositoryUrl(env)), 'gi'), REPOSITORY_URL)
      .replace(
        /(\/resourceGroups\/)[^/]+(\/providers\/[^/]+\/[^/]+\/)[^/?\s'"]+/gi,
        '$1group$2cluster',
      )
      .replace(/(The client ')[^']+/g, '$1hidden')
      .replace(/[\w.+-]+@([\w-]+\.)+[a-z]{2,}/gi, 'user@example.com')
      .replace(GUID, (id) => `00000000-0000-0000-0000-${guidNumber(id).padStart(12, '0')}`)
      .replace(HASH, (hash) =>
        hashNumber(hash.slice(0, 12)).padStart(12, 'a').padEnd(hash.length, 'a'),
      )
      // The run's id leads to its repository. The length stays, because Azure limits it.
      .replaceAll(stage.name, stage.name.replace(/\d/g, '0'))
    // A name may be a common word, so outside ids it is only looked for where Azure or Flux writes prose.
    return PROSE_FIELD.test(path) ? text.replace(anyName, 'hidden') : text
  }) as Traffic
}
