import { input } from '../../core/wording.js'
import type { Incident, Symptom } from './symptom.js'

const register = (provider: string): string =>
  `Run \`az provider register --namespace ${provider} --wait\` once in the subscription.`

/** Inside a failed operation, the same codes are about a request that Azure or the cluster made. */
function isAboutThisStep({ text }: Incident): boolean {
  return !/operation ?failed/.test(text)
}

export const AZURE: readonly Symptom[] = [
  {
    title: 'Azure rejects the token',
    signs: ['ExpiredAuthenticationToken', 'InvalidAuthenticationToken'],
    applies: isAboutThisStep,
    cause: 'The token has expired, or is for another tenant or cloud.',
    remedy: `Check that ${input('tenant-id')} and ${input('cloud')} are those of the subscription. With ${input('client-id')}, the step renews its own token.`,
  },
  {
    title: 'A role is missing',
    signs: ['AuthorizationFailed … does not have authorization', 'AuthorizationFailed:'],
    applies: isAboutThisStep,
    cause: 'The identity that signed in lacks a role.',
    remedy:
      'Give it Reader, Flux Configurations Contributor and Kubernetes Extension Contributor on the cluster, or another role with the action that the error names. `plan` and `wait` need only Reader.',
  },
  {
    title: 'The resource provider is not registered',
    signs: [
      'MissingSubscriptionRegistration',
      'is not registered to use namespace',
      "claims 'puid' or 'altsecid' or 'oid'",
    ],
    cause: 'The subscription is probably not registered for the resource provider.',
    remedy: register('Microsoft.KubernetesConfiguration'),
    tailor: ({ text }) => {
      const other = ['Microsoft.Kubernetes', 'Microsoft.ContainerService'].find((provider) =>
        text.includes(`namespace '${provider.toLowerCase()}'`),
      )
      return other && register(other)
    },
  },
  {
    title: 'The API version is not offered',
    signs: ['NoRegisteredProviderFound', 'InvalidApiVersionParameter'],
    cause: 'This region or cloud does not offer the API version.',
    remedy: 'Set `apiVersion` on the resource, in the config file, to one that the error lists.',
  },
  {
    title: 'The subscription is not found',
    signs: ['SubscriptionNotFound'],
    applies: isAboutThisStep,
    cause: 'The subscription does not exist, or the identity has no role in it.',
    remedy: `Check ${input('subscription-id')} and ${input('tenant-id')}.`,
  },
  {
    title: 'The resource group is not found',
    signs: ['ResourceGroupNotFound'],
    applies: isAboutThisStep,
    cause: 'The subscription has no such resource group.',
    remedy: `Check ${input('resource-group')} and ${input('subscription-id')}.`,
  },
  {
    title: 'The cluster is not found',
    signs: ["The Resource ' … under resource group … was not found", 'ParentResourceNotFound'],
    applies: isAboutThisStep,
    cause: 'The resource group has no cluster of this name and type.',
    remedy: `Check ${input('cluster-name')} and ${input('resource-group')}. An Arc cluster needs ${input('cluster-type', 'arc')}.`,
  },
  {
    title: 'The configuration or extension is not found',
    signs: ['The fluxConfiguration was not found', 'Extension instance with name … not found'],
    cause: 'The cluster has nothing of this name. It may have been deleted during the run.',
    remedy: `Check the name, or create it with ${input('command', 'apply')}.`,
  },
  {
    title: 'Another operation is running',
    signs: [
      'conflicting operation in progress',
      'cannot be completed due to a conflict',
      'Another operation is in progress',
      'EtagMismatch',
    ],
    cause: 'Another deployment or an automatic upgrade is changing the cluster.',
    remedy: `Run again when it has ended, or raise ${input('deadline')}. Give workflows that deploy to one cluster the same \`concurrency\` group.`,
  },
  {
    title: 'Azure is throttling',
    signs: ['RequestsThrottled', 'TooManyRequests:', 'RateLimiting'],
    cause: "The subscription's request quota is used up, perhaps by other tools.",
    remedy: `Lower ${input('max-parallel')}, or raise ${input('poll-interval')} or ${input('deadline')}.`,
  },
  {
    title: 'The source does not match its kind',
    signs: ['Invalid source kind match'],
    cause: 'Azure got a source kind without the fields of that kind.',
    remedy: `Give ${input('url')}, or the block that goes with ${input('source-kind')}, such as ${input('oci-repository')}.`,
  },
  {
    title: 'Azure Policy or a lock refuses the change',
    signs: ['RequestDisallowedByPolicy', 'ScopeLocked'],
    cause: 'A policy assignment or a resource lock covers the cluster.',
    remedy: 'Ask the owner of the policy or lock that the error names for an exemption.',
  },
  {
    title: "The cluster's agent does not answer",
    signs: ['response from the agent in time'],
    cause: "The cluster's agents are down, or cannot reach Azure.",
    remedy:
      'Check that the cluster is running, that the agent pods in `azure-arc` (Arc) or `kube-system` (AKS) are ready, and that they may reach `*.dp.kubernetesconfiguration.azure.com`.',
  },
]

const FINALIZERS = `Look for objects and namespaces that stay \`Terminating\` on the cluster, and at their \`metadata.finalizers\`. Check that the cluster's agents and Flux's controllers run. ${input('force-delete', 'true')} removes only the Azure resource, and may leave the rest on the cluster.`

/** Deleting a cluster's own resource waits for no finalizer, and cannot be forced. */
function isOnCluster({ resourceKind }: Incident): boolean {
  return resourceKind === 'extensions' || resourceKind === 'fluxConfigurations'
}

export const DELETION: readonly Symptom[] = [
  {
    title: 'A delete hangs',
    signs: ['Timed out after … Waiting for Azure', 'uninstall … timed out waiting'],
    applies: (incident) => Boolean(incident.isDeleting) && isOnCluster(incident),
    cause:
      'Azure waits for the cluster to remove the objects, and a finalizer often holds that up.',
    remedy: FINALIZERS,
  },
  {
    title: 'A write waits for a delete that hangs',
    signs: ['Waiting for the old one to be deleted', 'is still Deleting'],
    applies: (incident) => Boolean(incident.hasTimedOut) && isOnCluster(incident),
    cause: 'The old resource must go first, and a finalizer on the cluster often holds that up.',
    remedy: FINALIZERS,
  },
]
