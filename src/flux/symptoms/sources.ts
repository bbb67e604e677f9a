import type { Symptom } from './symptom.js'

const SSH_REFUSALS = ['ssh: unable to authenticate', 'Permission denied (publickey)']
const HTTP_REFUSALS = [
  'authentication required',
  'authorization failed',
  'repository not found',
  'Invalid username or',
]

/** The page for a repository's deploy keys, if its SSH URL is on github.com. */
function deployKeysPage(url = ''): string | undefined {
  const repository = /^(?:ssh:\/\/)?git@github\.com[:/]([\w.-]+\/[\w.-]+)\/?$/i.exec(url)?.[1]
  return repository && `https://github.com/${repository.replace(/\.git$/, '')}/settings/keys`
}

export const SOURCES: readonly Symptom[] = [
  {
    title: 'The SSH host is not known',
    signs: ['knownhosts:', 'known_hosts', 'host key mismatch'],
    cause: "The Git server's host key is not among the known hosts.",
    remedy:
      'Put the output of `ssh-keyscan HOST`, once checked, in `sshKnownHosts` of `git-repository`.',
  },
  {
    title: 'The generated SSH key is not yet allowed',
    signs: [...SSH_REFUSALS, 'ssh: handshake failed', 'repository not found'],
    applies: ({ publicKey }) => Boolean(publicKey),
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
    remedy:
      'Give `ssh-private-key` as plain PEM text with no passphrase, and add its public half to the repository as a deploy key.',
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
    remedy:
      'Check `branch`, `tag`, `semver` and `commit`, and that it is pushed. A pinned commit must be reachable from the branch, which a force-push or a deleted branch undoes.',
  },
  {
    title: 'The credential Secret is missing',
    signs: ['AuthenticationFailed … secret … not found'],
    cause: 'The Secret that the source names is not in the cluster.',
    remedy: "Create the Secret of `localAuthRef` in the configuration's namespace.",
  },
  {
    title: "The server's certificate is not trusted",
    signs: ['OperationFailed … x509:', 'OCIArtifactPullFailed … x509:'],
    cause: "The cluster does not trust the source's certificate.",
    remedy:
      "Give the authority's certificate as `httpsCACert` (Git) or `tlsConfig.caCertificate` (OCI).",
  },
  {
    title: 'The source cannot be reached',
    signs: ['OperationFailed … dial tcp', 'OCIArtifactPullFailed … dial tcp'],
    cause: "The cluster cannot reach the source's host.",
    remedy: "Check `url`, and the cluster's DNS, proxy and firewall.",
  },
  {
    title: 'The signature is not valid',
    signs: ['VerificationError'],
    cause: 'The artifact is unsigned, or signed by someone else.',
    remedy: 'Sign it before the deployment, and check `verify` in `oci-repository`.',
  },
  {
    title: 'The OCI artifact cannot be pulled',
    signs: ['OCIArtifactPullFailed', 'OCIArtifactLayerOperationFailed'],
    cause: 'The artifact is missing, or the cluster may not pull it.',
    remedy:
      'Check `url` and the tag or digest. A private registry needs `localAuthRef` or `useWorkloadIdentity` in `oci-repository`.',
  },
  {
    title: 'The bucket cannot be read',
    signs: ['BucketOperationFailed'],
    cause: 'The bucket or container is missing, or the cluster may not read it.',
    remedy: 'Check the URL, the name and the credentials in `bucket` or `azure-blob`.',
  },
  {
    title: 'Git refuses the credentials',
    signs: [...HTTP_REFUSALS.map((sign) => `GitOperationFailed … ${sign}`), 'AuthenticationFailed'],
    cause: 'The credentials are missing, wrong or expired, or the repository does not exist.',
    remedy:
      "Check `url`, and give `https-key` a token that can read the repository, as plain text and not base64. The job's own token does not do: it expires with the job.",
  },
  {
    title: 'The URL is not valid',
    signs: ['URLInvalid'],
    cause: "Flux cannot use the source's URL.",
    remedy: 'Write `url` as `https://host/path`, `ssh://git@host/path` or `oci://host/path`.',
  },
  {
    title: 'The provider does not fit',
    signs: ['InvalidProviderConfiguration'],
    cause: "The source's `provider` does not go with its credentials.",
    remedy: '`GitHub` needs the credentials of a GitHub App, and `Azure` a workload identity.',
  },
]
