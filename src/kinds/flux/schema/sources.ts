import type * as z from 'zod'
import {
  choice,
  flag,
  InvalidValue,
  isPem,
  oneOrMore,
  mapOf,
  matching,
  optionalFields,
  type Protect,
  scalar,
  seconds,
  secret,
  text,
  tidyCredential,
  trimmed,
} from '../../../config/validation/schemas.js'
import { bareInput } from '../../../core/wording.js'
import type { Source } from '../model/configuration.js'

const GIT_URL = /^(?:(?:https?|ssh):\/\/[^\s/]+\/\S+|[\w.-]+@[\w.-]+:\S+)$/i
const HTTP_URL = /^https?:\/\/\S+$/i
/** A password may hold a slash, which a port may be followed by. */
const USER_INFO = /^(\w+):\/\/([^/]*|[^/:@]+:(?!\d+\/)[^@]*)@/
/** Azure DevOps puts the organisation, which is no secret, in its clone URLs. */
const DEVOPS_CLONE_URL = /^https:\/\/([\w-]+)@dev\.azure\.com\/\1\//i

export function notPem(value: string): string | undefined {
  if (isPem(value)) return undefined
  if (value.startsWith('LS0tLS1CRUdJTi')) {
    return 'Must be PEM text, and this is PEM in base64. Give it as it is: the action encodes it.'
  }
  return 'Must be PEM text: a -----BEGIN …----- line, the content and an -----END …----- line, with their line breaks. A file name or a public key line will not do.'
}

function url(protect: Protect, form: RegExp, rule: string): z.ZodType<string, string> {
  return scalar((typed) => {
    const value = typed.trim()
    const credential = credentialIn(value)
    if (credential === undefined) {
      return form.test(value) ? value : new InvalidValue(`Must be ${rule}.`)
    }
    protect(credential)
    return new InvalidValue(
      `The URL holds credentials, which anyone who can read the cluster in Azure would see. Take them out, and use ${bareInput('https-user')} and ${bareInput('https-key')} or the credential fields of the source.`,
    )
  })
}

function credentialIn(value: string): string | undefined {
  const [, scheme, userInfo = ''] = USER_INFO.exec(value) ?? []
  if (userInfo.includes(':')) return userInfo.slice(userInfo.indexOf(':') + 1)
  if (userInfo && scheme?.toLowerCase() !== 'ssh' && !DEVOPS_CLONE_URL.test(value)) return userInfo
  return /[?&](?:sig|\w*token|x-amz-signature)=([^&]+)/i.exec(value)?.[1]
}

function gitRef(prefix: string): z.ZodType<string, string> {
  return scalar((typed) => {
    const name = typed.trim().replace(new RegExp(`^${prefix}`), '')
    if (name.startsWith('refs/')) {
      return new InvalidValue(`Must be a plain name, or start with ${prefix}.`)
    }
    if (/^\d+\/merge$/.test(name)) {
      return new InvalidValue(
        "This is a pull request's github.ref_name, which Flux cannot fetch. Leave it out, and the head is pinned.",
      )
    }
    if (name !== '' && !/[\s~^:?*[\\]|\.\./.test(name)) return name
    return new InvalidValue(
      'Must be a name that Git allows: no spaces, "..", or any of ~ ^ : ? * [ \\.',
    )
  })
}

function lowerCase(form: RegExp, rule: string): z.ZodType<string, string> {
  return matching(form, rule).transform((value) => value.toLowerCase())
}

function sharedFields(): Record<string, z.ZodType> {
  return {
    syncIntervalInSeconds: seconds().describe('How often Flux fetches the source.'),
    timeoutInSeconds: seconds().describe('How long one fetch may take.'),
    localAuthRef: trimmed
      .nullable()
      .describe(
        "A Kubernetes Secret, in the configuration's namespace, that holds the credentials.",
      ),
  }
}

export function gitRepositorySchema(protect: Protect): z.ZodType<Source> {
  const certificate = scalar((typed) => {
    const objection = notPem(tidyCredential(typed))
    return objection === undefined ? tidyCredential(typed) : new InvalidValue(objection)
  })
  const knownHosts = scalar((typed) =>
    /\S[ \t]+\S/.test(typed)
      ? typed.replaceAll('\r\n', '\n')
      : new InvalidValue('Must be known_hosts lines as plain text, not base64 or a file name.'),
  )
  return optionalFields({
    url: url(
      protect,
      GIT_URL,
      'a Git URL that starts with https://, http://, ssh:// or git@',
    ).describe('The repository. On create, the default is the one that runs the workflow.'),
    repositoryRef: optionalFields({
      branch: gitRef('refs/heads/').describe('The branch to follow, or that holds the commit.'),
      tag: gitRef('refs/tags/').describe('The tag to fetch.'),
      semver: trimmed.describe('A range of versions. The highest tag in it is fetched.'),
      commit: lowerCase(/^[0-9a-f]{7,64}$/i, 'a commit of 7 or more hexadecimal digits').describe(
        'The commit to pin.',
      ),
    }).describe('What to fetch: one of these, or a branch with a commit.'),
    httpsUser: trimmed
      .nullable()
      .describe('The user that goes with the protected setting httpsKey.'),
    httpsCACert: certificate
      .nullable()
      .describe("The server's certificate authority, as PEM text."),
    sshKnownHosts: knownHosts.nullable().describe('known_hosts lines, as plain text.'),
    provider: choice(['Generic', 'Azure', 'GitHub'])
      .nullable()
      .describe('Azure signs in with workload identity, and GitHub as a GitHub App.'),
    ...sharedFields(),
  })
}

export function bucketSchema(protect: Protect): z.ZodType<Source> {
  return optionalFields({
    url: url(protect, HTTP_URL, 'a URL that starts with https:// or http://').describe(
      'The S3 endpoint.',
    ),
    bucketName: trimmed.describe('The bucket to fetch.'),
    accessKey: trimmed
      .nullable()
      .describe('The access key that goes with the protected setting bucketSecretKey.'),
    insecure: flag.describe('Whether to connect without TLS. False on create.'),
    ...sharedFields(),
  })
}

export function azureBlobSchema(protect: Protect): z.ZodType<Source> {
  return optionalFields({
    url: url(protect, HTTP_URL, 'a URL that starts with https:// or http://').describe(
      "The storage account's blob endpoint.",
    ),
    containerName: trimmed.describe('The container to fetch.'),
    accountKey: secret(protect).nullable().describe("The storage account's key. Secret."),
    sasToken: secret(protect).nullable().describe('A shared access signature. Secret.'),
    managedIdentity: optionalFields({
      clientId: trimmed.describe("The identity's client id."),
    })
      .nullable()
      .describe('Sign in as a managed identity.'),
    servicePrincipal: optionalFields({
      clientId: trimmed.describe("The application's client id."),
      tenantId: trimmed.describe("The application's tenant."),
      clientSecret: secret(protect).nullable().describe("The application's password. Secret."),
      clientCertificate: secret(protect, notPem)
        .nullable()
        .describe('The certificate and its key, as PEM text. Secret.'),
      clientCertificatePassword: secret(protect)
        .nullable()
        .describe("The certificate's password. Secret."),
      clientCertificateSendChain: flag.describe(
        'Whether to send the chain, for sign-in by subject name and issuer.',
      ),
    })
      .nullable()
      .describe('Sign in as a service principal.'),
    ...sharedFields(),
  })
}

export function ociRepositorySchema(protect: Protect): z.ZodType<Source> {
  const pem = secret(protect, notPem).nullable()
  return optionalFields({
    url: url(
      protect,
      /^oci:\/\/[^\s/]+\/[^\s:@]+$/i,
      'oci://registry/repository, with the tag or digest given apart',
    ).describe('The repository, as oci://registry/repository.'),
    repositoryRef: optionalFields({
      tag: trimmed.describe('The tag to fetch.'),
      semver: trimmed.describe('A range of versions. The highest tag in it is fetched.'),
      digest: lowerCase(/^sha256:[0-9a-f]{64}$/i, 'sha256: and 64 hexadecimal digits').describe(
        'The digest to pin.',
      ),
    }).describe('What to fetch: one of these, or a tag with a digest.'),
    layerSelector: optionalFields({
      mediaType: trimmed.describe('The first layer of this type is used.'),
      operation: choice(['extract', 'copy']).describe('What to do with the layer.'),
    })
      .nullable()
      .describe('Which layer of the artifact to use.'),
    verify: optionalFields({
      provider: trimmed.describe('The kind of signature, such as cosign.'),
      verificationConfig: mapOf(secret(protect).nullable())
        .nullable()
        .describe('Trusted public keys by file name, as plain text. Secret.'),
      matchOidcIdentity: oneOrMore(
        optionalFields({
          issuer: text.describe("A regular expression for the signer's issuer."),
          subject: text.describe("A regular expression for the signer's subject."),
        }),
      )
        .nullable()
        .describe('The identities that may sign without a key.'),
    })
      .nullable()
      .describe("How to check the artifact's signature."),
    tlsConfig: optionalFields({
      caCertificate: pem.describe("The registry's certificate authority, as PEM text."),
      clientCertificate: pem.describe("The client's certificate, as PEM text."),
      privateKey: pem.describe("The client's key, as PEM text."),
    })
      .nullable()
      .describe('TLS material for the registry. Secret.'),
    insecure: flag.describe('Whether to connect without TLS. False on create.'),
    useWorkloadIdentity: flag.describe('Whether to sign in with workload identity.'),
    serviceAccountName: trimmed
      .nullable()
      .describe('A service account whose pull secrets are used.'),
    ...sharedFields(),
  })
}
