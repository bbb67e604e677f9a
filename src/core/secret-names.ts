// The one rule for values that nobody marked as secret: their name, or their form, says so.

const SECRET_WORD =
  /(password|passwd|passphrase|secret|token|credential|apikey|accesskey|privatekey|secretkey|connectionstring)s?$|^(pwd|pass|pw|pat|sas|dsn|creds|salt|pepper|bearer|authorization|htpasswd|dockerconfigjson|kubeconfig)$/

/** A `key` is mostly a name within a map. After one of these words it is a secret. */
const KINDS_OF_KEY =
  /^(access|account|admin|api|app|auth|client|encryption|hmac|instrumentation|integration|jwt|licen[cs]e|master|primary|private|routing|secondary|session|shared|signing|ssh|storage|subscription|tls|workspace)$/

/** A name that ends so is about a secret, and holds none: `secretName`, `passwordFile`. */
const ABOUT_A_SECRET =
  /^(annotation|audience|class|count|create|description|dir|duration|enabled?|endpoint|env|expiration|expiry|field|file|format|from|group|header|id|interval|issuer|kind|label|length|lifetime|limit|method|mode|mount|name|namespace|optional|path|policy|prefix|property|provider|ref|required|rotation|second|selector|size|store|template|timeout|ttl|type|user|username|version|volume)s?$/

/** `auth.adminPassword`, `DB_PASSWORD_2` and `api-key`, but not `existingSecret` or `secretName`. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name)
  const last = words.at(-1) ?? ''
  if (isAboutSecret(name)) return false
  // In a variable's name, a key is no field of a map.
  if (/^[A-Z\d_]+_KEY$/.test(name) && !/PUBLIC|PARTITION|CACHE|LABEL/.test(name)) return true
  return words.some((word, index) => {
    const next = words[index + 1] ?? ''
    if (word === 'pass') return word === last
    return (
      SECRET_WORD.test(word) ||
      (/^keys?$/.test(next) && KINDS_OF_KEY.test(word)) ||
      /^(connection ?string|conn ?str(ing)?|webhook ?ur[il])$/.test(`${word} ${next}`)
    )
  })
}

/** Whether the name refers to a secret that is kept elsewhere, or describes one. */
export function isAboutSecret(name: string): boolean {
  const words = wordsOf(name)
  return ABOUT_A_SECRET.test(words.at(-1) ?? '') || words.some((it) => /^(existing|pull)$/.test(it))
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase())
}

const VERSION = /^v?\d{1,4}(\.\d{1,8}){1,3}([-+_][\w.+-]{1,60})?$|^v?\d{1,3}$/
const COMMIT = /^([a-z]{1,12}-)?([\da-f]{7,12}|[\da-f]{40})$|^sha256:[\da-f]{64}$/
const IMAGE =
  /^[a-z\d][a-z\d.-]*(:\d+)?(\/[a-z\d][\w.-]*)+(:\w[\w.-]*|(:\w[\w.-]*)?@sha256:[\da-f]{64})$/

/** A commit, a version or an image. */
export function isVersionLike(value: string): boolean {
  return [VERSION, COMMIT, IMAGE].some((form) => form.test(value))
}
