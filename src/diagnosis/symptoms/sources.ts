import { gitHubRepository, parseGitUrl } from '../../core/git-url.js'
import { objectLabel } from '../../core/verdict.js'
import { input } from '../../core/wording.js'
import { fluxKindOf, type Incident, type Symptom } from './symptom.js'

const SSH_REFUSALS = ['ssh: unable to authenticate', 'Permission denied (publickey)']
const HTTP_REFUSALS = [
  'authentication required',
  'authorization failed',
  'repository not found',
  'Invalid username or',
]

/** The page for a repository's deploy keys, if its SSH URL is on github.com. */
function deployKeysPage(url = ''): string | undefined {
  const repository = parseGitUrl(url)?.isSsh ? gitHubRepository(url, 'github.com') : undefined
  return repository && `https://github.com/${repository}/settings/keys`
}

/** What ARM relays may be any object's error, and a webhook fails in the same words as a source. */
function isSource({ origin, text }: Incident): boolean {
  return (
    origin?.speaker === 'flux' || /(git|bucket)operationfailed|ociartifactpullfailed/.test(text)
  )
}

/** Whether a source that the manifests declare spoke. The configuration's own comes after nothing. */
export function isAppliedSource(incident: Incident): boolean {
  const { objects = [], object } = incident
  return (
    ['GitRepository', 'OCIRepository', 'Bucket'].includes(fluxKindOf(incident) ?? '') &&
    objects.some((each) => objectLabel(each) === object && each.after.length > 0)
  )
}

export const CLUSTER_IDENTITY: readonly Symptom[] = [
  {
    title: 'Entra refuses the credentials of a blob container',
    signs: ['BucketOperationFailed … AADSTS'],
    cause: "The cluster could not sign in to read the container. This step's own sign-in worked.",
    remedy: `Check the service principal or managed identity in ${input('azure-blob')}. With workload identity, check the Flux extension's \`workloadIdentity.azureClientId\`, and source-controller's federated credential.`,
  },
  {
    title: "Flux's workload identity does not work",
    signs: [
      'AADSTS',
      'failed to get credential from azure',
      'WorkloadIdentityCredential',
      'DefaultAzureCredential',
      'ManagedIdentityCredential',
    ],
    cause: "Flux could not sign in to Azure from the cluster. This step's own sign-in worked.",
    remedy:
      "Check the Flux extension's settings `workloadIdentity.enable` and `workloadIdentity.azureClientId`. That identity needs a federated credential with the cluster's OIDC issuer and the subject `system:serviceaccount:flux-system:source-controller`.",
  },
]

export const SOURCES: readonly Symptom[] = [
  {
    title: 'Azure DevOps refuses ssh-rsa',
    signs: ['ssh-rsa … about to be deprecated'],
    cause:
      'Azure DevOps no longer accepts the `ssh-rsa` host key algorithm. The key itself can stay.',
    remedy:
      'Give the Flux extension the setting `source-controller.ssh-host-key-args`, with the value `--ssh-hostkey-algos=rsa-sha2-512,rsa-sha2-256`.',
  },
  {
    title: 'The SSH host is not known',
    signs: ['knownhosts:', 'known_hosts', 'host key mismatch'],
    cause: "The Git server's host key is not among the known hosts.",
    remedy: `Put the output of \`ssh-keyscan HOST\`, once checked, in \`sshKnownHosts\` of ${input('git-repository')}.`,
  },
  {
    title: 'The generated SSH key is not yet allowed',
    signs: [...SSH_REFUSALS, 'repository not found'],
    applies: (incident) => Boolean(incident.publicKey) && !isAppliedSource(incident),
    cause: 'The cluster generated an SSH key, which the Git server does not know yet.',
    remedy:
      'Add the `repository-public-key` output to the repository as a read-only deploy key (on GitHub: Settings, Deploy keys), and run again.',
    tailor: ({ url, publicKey = '' }) =>
      `Add it as a read-only deploy key at ${deployKeysPage(url) ?? "the repository's settings"} and run again. It is the \`repository-public-key\` output: \`${publicKey.trim()}\``,
  },
  {
    title: 'The SSH key is refused',
    signs: [...SSH_REFUSALS, 'ssh: no key found'],
    cause: 'The Git server does not accept the SSH key.',
    remedy: `Give ${input('ssh-private-key')} as plain PEM text with no passphrase, and add its public half to the repository as a deploy key.`,
  },
  {
    title: 'The branch, tag or commit is missing',
    signs: [
      "couldn't find remote ref",
      'reference not found',
      'unable to resolve commit',
      'GitOperationFailed … object not found',
      'no match found for semver',
    ],
    cause: 'The repository has no such ref.',
    remedy: `Check ${input('branch')}, ${input('tag')}, ${input('semver')} and ${input('commit')}, and that it is pushed. A pinned commit must be reachable from the branch, which a force-push or a deleted branch undoes.`,
  },
  {
    title: 'The credential Secret is missing',
    signs: ['AuthenticationFailed … secret … not found'],
    cause: 'The Secret that the source names is not in the cluster.',
    remedy:
      "Create the Secret of `localAuthRef` (`secretRef` in a manifest) in the source's namespace.",
  },
  {
    title: "The server's certificate is not trusted",
    signs: ['x509:'],
    applies: isSource,
    cause: "The cluster does not trust the source's certificate.",
    remedy:
      "Give the authority's certificate as `httpsCACert` (Git), `tlsConfig.caCertificate` (OCI) or `certSecretRef` (a HelmRepository).",
  },
  {
    title: 'The source cannot be reached',
    signs: ['dial tcp'],
    applies: isSource,
    cause: "The cluster cannot reach the source's host.",
    remedy: `Check ${input('url')}, and the cluster's DNS, proxy and firewall.`,
  },
  {
    title: 'The clone of a pinned commit times out',
    signs: ['GitOperationFailed … context deadline exceeded'],
    applies: (incident) => Boolean(incident.isPinned) && !isAppliedSource(incident),
    cause:
      "For a pinned commit, Flux clones the whole history, and that outlasted the source's timeout.",
    remedy: `Raise \`timeoutInSeconds\` in ${input('git-repository')}.`,
  },
  {
    title: 'The clone times out',
    signs: ['GitOperationFailed … context deadline exceeded'],
    isGeneral: true,
    cause: "The clone outlasted the source's timeout.",
    remedy: `If the repository is large, raise \`timeoutInSeconds\` in ${input('git-repository')}. Otherwise check the cluster's proxy and firewall.`,
  },
  {
    title: 'The signature cannot be verified',
    signs: ['VerificationError'],
    isGeneral: true,
    cause: "Flux could not verify the artifact's signature.",
    remedy: `Check that it is signed before the deployment, by the signer in \`verify\` of ${input('oci-repository')}.`,
  },
  {
    title: 'The OCI artifact cannot be pulled',
    signs: ['OCIArtifactPullFailed', 'OCIArtifactLayerOperationFailed'],
    isGeneral: true,
    cause: 'Flux could not pull the artifact.',
    remedy: `Check ${input('url')} and the tag or digest. A private registry needs \`localAuthRef\` or \`useWorkloadIdentity\` in ${input('oci-repository')}.`,
  },
  {
    title: 'The bucket cannot be read',
    signs: ['BucketOperationFailed'],
    isGeneral: true,
    cause: 'Flux could not read the bucket or container.',
    remedy: `Check the URL, the name and the credentials in ${input('bucket')} or ${input('azure-blob')}.`,
  },
  {
    title: 'Git refuses the credentials',
    signs: HTTP_REFUSALS.map((sign) => `GitOperationFailed … ${sign}`),
    cause: 'The credentials are missing, wrong or expired, or the repository does not exist.',
    remedy: `Check ${input('url')}, and give ${input('https-key')} a token that can read the repository, as plain text and not base64. The job's own token does not do: it expires with the job.`,
  },
  {
    title: 'The credentials cannot be used',
    signs: ['AuthenticationFailed'],
    applies: isSource,
    isGeneral: true,
    cause: "Flux could not use the source's credentials.",
    remedy: "Check that the source's Secret has the keys that its kind and provider need.",
  },
  {
    title: "A Helm repository's index cannot be read",
    signs: ['failed to fetch Helm repository index'],
    cause: 'The Helm repository did not give Flux its index.',
    remedy: "Check the HelmRepository's `url` and `secretRef`. A registry needs `type: oci`.",
  },
  {
    title: 'The URL is not valid',
    signs: ['URLInvalid'],
    cause: "Flux cannot use the source's URL.",
    remedy: `Write ${input('url')} as \`https://host/path\`, \`ssh://git@host/path\` or \`oci://host/path\`.`,
  },
  {
    title: 'The provider does not fit',
    signs: ['InvalidProviderConfiguration'],
    cause: "The source's `provider` does not go with its credentials.",
    remedy: '`GitHub` needs the credentials of a GitHub App, and `Azure` a workload identity.',
  },
]
