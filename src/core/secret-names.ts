// The one rule for values that nobody marked as secret: their name, or their form, says so.

const SECRET_WORD =
  /(password|passwd|passphrase|secret|token|credential|apikey|accesskey|privatekey|secretkey|connectionstring)s?$|^(pwd|pw|pat|sas|dsn|creds|salt|bearer|authorization|dockerconfigjson)$/

/** A `key` is mostly a name within a map. After one of these words it is a secret. */
const KIND_OF_KEY =
  /^(access|account|admin|api|app|auth|client|encryption|hmac|instrumentation|integration|jwt|licen[cs]e|master|primary|private|routing|secondary|session|shared|signing|ssh|storage|subscription|tls|workspace)$/

/** A name that ends so is about a secret, and holds none: `secretName`, `passwordFile`. */
const ABOUT_A_SECRET =
  /^(annotation|audience|class|commit|count|description|dir|duration|enabled?|endpoint|expiration|expiry|field|file|format|from|group|header|host|id|image|interval|issuer|kind|label|length|lifetime|limit|method|mode|mount|name|namespace|path|policy|port|prefix|property|provider|ref|second|selector|size|store|tag|timeout|ttl|type|uri|url|user|username|version|volume)s?$/

/** `auth.adminPassword`, `DB_PASSWORD_2` and `api-key`, but not `existingSecret` or `secretName`. */
export function isSecretName(path: string): boolean {
  const name = /(?:[^./]+[./](?=(?:key|value)$))?[^./]*$/.exec(path.slice(-200))?.[0] ?? ''
  const words = wordsOf(name)
  if (/conn(ection)? str|webhook ur[il]$/.test(words.join(' '))) return !/name|ref|file/i.test(name)
  if (isAboutSecret(name)) return false
  // In a variable's name, a key is no field of a map.
  if (/^[A-Z\d_]+_KEY$/.test(name)) return !/PUBLIC|PARTITION|CACHE|LABEL/.test(name)
  return words.some(
    (word, index) =>
      SECRET_WORD.test(word) ||
      (word === 'pass' && index === words.length - 1 && words[index - 1] !== 'proxy') ||
      (KIND_OF_KEY.test(word) && /^keys?$/.test(words[index + 1] ?? '')),
  )
}

/** Whether the name refers to a secret that is kept elsewhere, or describes one. */
export function isAboutSecret(name: string): boolean {
  const words = wordsOf(name)
  return (
    ABOUT_A_SECRET.test(words.at(-1) ?? '') ||
    /^key$|[pP]asswordKey$/.test(name) ||
    words.some((word) => /^(existing|pull|max|min)$/.test(word))
  )
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase())
}

/** Nothing, a switch, or a reference that something else fills in. */
const NO_SECRET =
  /^(|true|false|null|\*+|[|>][-+]?|[[{]|\[\]|\{\}|\$\{\w+\}|\$\([^)]*\)?|\$[A-Z_]+|\{\{.*)$/s

export function mayBeSecret(value: string): boolean {
  return !NO_SECRET.test(value.trim())
}

/** Each gives the secret as its first group. */
const SECRET_FORMS = [
  /:\/\/[^\s/:@]{0,200}:([^\s/]{1,500})@/g,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([^-]+)/g,
  /\b(gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[a-z]-[\w-]{20,}|eyJ[\w-]{10,2000}\.eyJ[\w.-]+)/g,
  /[?&]sig=([^\s&"']+)/g,
  /\b(?:Bearer|Basic) ([\w+/=.~-]{16,})/g,
]

/** The start of `name=value` or `name: value`, where the name may be in quotes. */
const ASSIGNMENT = /(?<![\w./-])([\w./-]{2,100})["']?(?:[ \t]*=[ \t]*|:[ \t]+|:(?=["']))/g
const ASSIGNED = /"((?:[^"\\\n]|\\.){0,5000})"|'([^'\n]{0,5000})'|([^\n]{0,5000})/y

const XML_ELEMENT = /<([\w.:-]{2,100})>([^<\n]{1,5000})<\/\1>/g

/** The secrets within a text, such as a connection string, a command line or a file of settings. */
export function secretsInText(text: string): string[] {
  const byForm = SECRET_FORMS.flatMap((form) => [...text.matchAll(form)].map(([, it = '']) => it))
  const byName = [...text.matchAll(ASSIGNMENT)].flatMap(({ 0: head, 1: name = '', index }) => {
    if (!isSecretName(name)) return []
    ASSIGNED.lastIndex = index + head.length
    const [, double, single, bare = ''] = ASSIGNED.exec(text) ?? []
    // A bare value ends with its line, or where the next setting starts.
    return double ?? single ?? bare.replace(/[;&,\s]\s*-*[\w. ]{1,40}(=|: ).*|[;\s]$/, '')
  })
  const inXml = [...text.matchAll(XML_ELEMENT)].flatMap(([, name = '', value = '']) =>
    isSecretName(name) ? value : [],
  )
  return [...byForm, ...byName, ...inXml].filter(mayBeSecret)
}

/** Whether a setting's or a variable's value must not be shown, wherever it comes from. */
export function holdsSecret(name: string, value: string): boolean {
  return (isSecretName(name) && mayBeSecret(value)) || secretsInText(value).length > 0
}

const NUMBERS = String.raw`v?\d{1,12}(\.\d{1,14}){0,3}`
const COMMIT = String.raw`([\da-f]{7,12}|[\da-f]{40})`
const DIGEST = String.raw`sha256:[\da-f]{64}`
/** `1.2.3-rc.1`, `pr-12` or `main-3f2a1bc-20260821`. */
const TAG = String.raw`([a-z]{1,12}-)?(${NUMBERS}|${COMMIT})([-+_.]([a-z]{1,8}\d{0,3}(\.\d+)?|\d+|${COMMIT})){0,4}`
const REPOSITORY = String.raw`[a-z\d][a-z\d.-]*(:\d+)?(/[a-z\d][\w.-]*)`
const VERSION_LIKE = new RegExp(
  String.raw`^(true|false|${DIGEST}|([a-z][a-z\d-]*:)?${TAG}(@${DIGEST})?|${REPOSITORY}+(:\w[\w.-]*|(:\w[\w.-]*)?@${DIGEST}))$`,
)

/** A commit, a version, an image or a switch. */
export function isVersionLike(value: string): boolean {
  return value.length <= 300 && VERSION_LIKE.test(value)
}

/** Someone may have put any secret into Azure, under any name, and no log masks it. */
export function mayShowLive(name: string, value: string): boolean {
  return value === '' || (isVersionLike(value) && !holdsSecret(name, value))
}
