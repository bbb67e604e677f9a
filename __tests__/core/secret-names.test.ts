import { expect, it } from 'vitest'
import { isSecretName, isVersionLike, secretsInText } from '../../src/core/secret-names.js'

const words = (text: string) => text.trim().split(/\s+/)

it('knows the names of secrets from the names that refer to them', () => {
  const secret = words(`password adminPassword DB_PASSWORD_2 PGPASSWORD redis.password db-pass pwd
    client_secret SECRET_KEY_BASE secretKey apiKey API_KEY STRIPE_KEY accountKey tls.key token
    GITHUB_TOKEN connectionString DB_CONN_STR slackWebhookUrl SENTRY_DSN password.value`)
  const other = words(`existingSecret secretName secretKeyRef passwordFile PASSWORD_FILE key
    adminPasswordKey imagePullSecrets topologyKey tokenUrl max_tokens PUBLIC_KEY proxy_pass bypass
    secrets-store-csi-driver.rotationPollInterval keyvaultName SECRET_STORE passthrough path`)
  expect(secret.filter((name) => !isSecretName(name))).toEqual([])
  expect(other.filter(isSecretName)).toEqual([])
})

it.each([
  ['<db><user>shop</user><password>hunter2</password></db>', ['hunter2']],
  ['postgres://app:p@ss@db/app', ['p@ss']],
  ['Server=db;Password=two words;User Id=app', ['two words']],
  ['run --db-password=abc --port=1', ['abc']],
  ['{"user":"a","token":"b\\"c"}', ['b\\"c']],
  ['user: a\npassword: b c\nport: 1', ['b c']],
  ['https://a.blob.core.windows.net/c?sv=1&sig=abc%3D', ['abc%3D']],
  ['TOKEN=$(cat /file)\npassword: ${DB_PASSWORD}\nsecretName: a\nhttps://host:443/a@b', []],
])('finds the secrets in %j', (text, secrets) => {
  expect(secretsInText(text)).toEqual(secrets)
})

it('knows a commit, a version and an image from any other value', () => {
  const shown = words(`1 v2.3.0 1.2.3-rc.1 20260821.4 pr-12 3f2a1bc ${'a1'.repeat(20)} true
    prod-5badb8c-20260821180038 nginx:1.27-alpine shop.azurecr.io/web:main sha256:${'ab'.repeat(32)}`)
  const other = words(`hunter2 hunter2-hunter2 admin:hunter2 ${'a1'.repeat(16)} Tr0ub4dor&3
    postgres://app:secret@db/app correct-horse-battery`)
  expect(shown.filter((value) => !isVersionLike(value))).toEqual([])
  expect(other.filter(isVersionLike)).toEqual([])
})

it('takes the digest of a password for a secret', () => {
  expect(isSecretName('PASSWORD_DIGEST')).toBe(true)
})
