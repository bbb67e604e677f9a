import { describe, expect, test } from 'vitest'
import { renderTroubleshooting } from '../../scripts/generated/troubleshooting.js'
import { diagnose, type DiagnosisContext } from '../../src/flux/diagnosis.js'
import { SYMPTOMS } from '../../src/flux/symptoms/table.js'

const EXTENSION =
  'ExtensionOperationFailed: The extension operation failed with the following error:'
const CLONE = "GitOperationFailed: failed to checkout and determine revision: unable to clone 'x':"
const SSH = `${CLONE} ssh: handshake failed: ssh: unable to authenticate, attempted methods [none publickey]`
const NO_NAMESPACE =
  'ConfigMap/the-map namespace not specified: the server could not find the requested resource\n'
const FORBIDDEN =
  'Namespace/podinfo dry-run failed, reason: Forbidden: User "system:serviceaccount:shop:flux-applier" cannot patch resource "namespaces"'
const ELSEWHERE =
  'User "system:serviceaccount:default:flux-applier" cannot list resource "secrets": Azure does not have opinion for this user.'
const UNHEALTHY =
  "HealthCheckFailed: health check failed after 5m0s: timeout waiting for: [Deployment/shop/web status: 'InProgress']"

// prettier-ignore
const CASES: [error: string, remedy: string, context?: DiagnosisContext][] = [
  ['AADSTS700213: No matching federated identity record found for presented assertion subject', 'exactly the subject'],
  ['AADSTS700024: Client assertion is not within its valid time range', 'id-token: write'],
  ['AADSTS700016: Application with identifier x was not found', 'not the object id'],
  ["AADSTS90002: Tenant 'x' not found", '`tenant-id` and `cloud`'],
  ['AADSTS7000215: Invalid client secret provided', "secret's value"],
  ['AADSTS53003: Access has been blocked', 'sign-in logs'],
  ['ExpiredAuthenticationToken: The access token expiry is earlier', 'renews its own token'],
  ["AuthorizationFailed: The client 'x' does not have authorization to perform action", 'Flux Configurations Contributor'],
  ["MissingSubscriptionRegistration: The subscription is not registered to use namespace 'Microsoft.KubernetesConfiguration'.", '--namespace Microsoft.KubernetesConfiguration '],
  ["The subscription is not registered to use namespace 'Microsoft.Kubernetes'.", '--namespace Microsoft.Kubernetes '],
  [`${EXTENSION} at least one of the claims 'puid' or 'altsecid' or 'oid' should be present`, 'az provider register'],
  ['NoRegisteredProviderFound: No registered resource provider found for location', '`apiVersion`'],
  ["ResourceGroupNotFound: Resource group 'x' could not be found.", '`resource-group` and `subscription-id`'],
  ["ResourceNotFound: The Resource 'Microsoft.ContainerService/managedClusters/x' under resource group 'y' was not found.", 'cluster-type: arc'],
  ["ResourceNotFound: The fluxConfiguration was not found. Name: 'x'.", 'command: apply'],
  ["ResourceNotFound: Extension instance with name 'x' not found.", 'command: apply'],
  ['ExtensionPatchFailed: The PATCH method cannot be completed due to a conflict.', '`concurrency`'],
  ['UpdateFailed: Update failed for this resource, as there is a conflicting operation in progress.', '`concurrency`'],
  [`${EXTENSION} Conflict, EtagMismatch`, '`concurrency`'],
  ["SubscriptionRequestsThrottled: Please try again after '6' seconds.", '`max-parallel`'],
  ["ValidationFailed: Invalid source kind match. Config with specified source kind 'GitRepository'", '`source-kind`'],
  [`${EXTENSION} Unable to get a response from the agent in time`, 'agent pods'],
  ['Unable to get response from the Agent in time', 'agent pods'],
  [`${EXTENSION} release flux failed, and has been uninstalled due to atomic being set`, 'kubectl get events'],
  [`${EXTENSION} Deployment is not ready: flux-system/fluxconfig-agent. 0 out of 1 expected pods are ready`, 'egress'],
  ['Last resource not ready was flux-system/fluxconfig-controller', 'admission policy, node taints'],
  ['The resource provision operation did not complete within the allowed timeout period.', 'taints'],
  [`${EXTENSION} Extensions are only supported on clusters using Managed Service Identity.`, '--enable-managed-identity'],
  ["Failed to perform resource identity operation. Status: 'BadRequest'.", '`extension-identity`'],
  [`${EXTENSION} failed pre-install: pod healthcheck failed`, 'az adds settings'],
  ['Failed to setup Helm client during helm chart upgrade: provider-azure-arc:1.4.0: not found', '`extension-version`'],
  [`${EXTENSION} values do not match the schema`, 'Check its settings'],
  [`${CLONE} authentication required`, '`https-key`'],
  [`${CLONE} couldn't find remote ref "refs/heads/x"`, 'no such ref'],
  [`${CLONE} dial tcp: lookup example.com: no such host`, 'DNS'],
  [`${CLONE} x509: certificate signed by unknown authority`, '`httpsCACert`'],
  [SSH, '`ssh-private-key`'],
  [SSH, 'https://github.com/contoso/shop/settings/keys', { publicKey: 'ssh-rsa AAAA', url: 'git@github.com:contoso/shop.git' }],
  [SSH, '`ssh-rsa AAAA`', { publicKey: 'ssh-rsa AAAA\n', url: 'ssh://git@example.com/shop' }],
  [`${CLONE} ssh: handshake failed: knownhosts: key is unknown`, '`sshKnownHosts`', { publicKey: 'ssh-rsa AAAA' }],
  ['OCIArtifactPullFailed: UNAUTHORIZED: authentication required', '`oci-repository`'],
  ['BucketOperationFailed: AuthorizationFailed: no access', '`azure-blob`'],
  ['ArtifactFailed: kustomization path not found: stat /tmp/kustomization-1/x: no such file or directory', 'Check `path`'],
  ['BuildFailed: kustomize build failed: bad', '`kustomize build ./deploy`', { path: './deploy' }],
  ["BuildFailed: post build failed for 'x': variable substitution failed", '`$${NAME}`'],
  ["BuildFailed: decryption failed for 'x'", 'SOPS'],
  ["UpgradeFailed: Helm upgrade failed for release a/b: context deadline exceeded: health check failed after 59s", "HelmRelease's `spec.timeout`"],
  [NO_NAMESPACE, '`metadata.namespace`'],
  [NO_NAMESPACE, 'namespace: ${PREVIEW_NAMESPACE}', { isPreview: true }],
  ['Service/shop/web not found: namespaces "shop" not found', 'Add the Namespace'],
  ['Service/shop/web not found: namespaces "shop" not found', 'namespace: ${PREVIEW_NAMESPACE}', { isPreview: true }],
  [FORBIDDEN, '`scope: cluster`', { namespace: 'shop', scope: 'namespace' }],
  [FORBIDDEN, '`scope: cluster`'],
  [FORBIDDEN, 'namespace: ${PREVIEW_NAMESPACE}', { namespace: 'shop', isPreview: true }],
  [ELSEWHERE, 'multiTenancy.enforce=false', { namespace: 'shop', scope: 'cluster' }],
  [ELSEWHERE, 'multiTenancy.enforce=false'],
  ["AccessDenied: can't access 'GitRepository/a/b', cross-namespace references have been blocked", 'multiTenancy.enforce=false'],
  ['dry-run failed: no matches for kind "HelmRelease" in version "helm.toolkit.fluxcd.io/v2beta1"', '1.23.0'],
  ['dry-run failed: no matches for kind "Ingress" in version "extensions/v1beta1"', 'removed from Kubernetes'],
  ['dry-run failed (Invalid): metadata.labels: must be no more than 63 characters', '<configuration>-<kustomization>'],
  ['dry-run failed: admission webhook "validation.gatekeeper.sh" denied the request', 'policies'],
  [UNHEALTHY, 'kubectl describe'],
  [UNHEALTHY, 'pull secret', { isPreview: true }],
  [`${UNHEALTHY} ImagePullBackOff`, '--attach-acr'],
  ['InstallFailed: Helm install failed for release redis/redis with chart redis@17.17.1: context deadline exceeded', '`spec.timeout`'],
  ['UpgradeFailed: Helm upgrade failed for release a/b with chart b@1: template: nil pointer', 'helm template'],
  ['RollbackSucceeded: Helm rollback to previous release a/b.v1 with chart b@1 succeeded', '`Released`'],
]

test.each(CASES)('%s leads to %s', (message, remedy, context?) => {
  expect(diagnose({ message }, context).remedy).toContain(remedy)
})

test('the cause behind a rollback, or deep in the detail, is the one diagnosed', () => {
  const detail = 'Helm upgrade failed for release a/b with chart b@1: context deadline exceeded'
  const problem = { reason: 'RollbackSucceeded', message: 'Helm rollback succeeded', detail }
  expect(diagnose(problem).remedy).toContain('`spec.timeout`')
})

test('an unknown error stays as it is, and so does a remedy that is there', () => {
  const unknown = { object: 'x', reason: 'New', message: 'one\ntwo', correlationId: '7' }
  expect(diagnose(unknown, { isThisRepository: true })).toStrictEqual(unknown)
  expect(diagnose({ message: UNHEALTHY, remedy: 'Mine.' }).remedy).toBe('Mine.')
})

test('every symptom can be reached past those before it, and is on the troubleshooting page', () => {
  const contexts = [{}, { isPreview: true }, { publicKey: 'k' }, { namespace: 'other' }]
  const page = renderTroubleshooting()
  for (const { title, signs, cause, remedy } of Object.values(SYMPTOMS).flat()) {
    const remedies = signs.flatMap((message) =>
      contexts.map(
        (context) => diagnose({ message: `system:serviceaccount:a:${message}` }, context).remedy,
      ),
    )
    expect(
      remedies.some((found) => found?.startsWith(cause)),
      title,
    ).toBe(true)
    expect(page).toContain(remedy)
  }
})

describe('the file at fault', () => {
  const ROOT = '/tmp/kustomization-2520510114'
  const MALFORMED =
    "accumulating resources from 'd.yaml': MalformedYAMLError: yaml: line 3: did not find expected key in File: d.yaml"
  const INTO_BASE = `accumulation err='accumulating resources from '../base': '${ROOT}/base' must resolve to a file': recursed accumulation of path '${ROOT}/base':`
  const fileOf = (message: string, context: DiagnosisContext = { path: './deploy/' }) =>
    diagnose({ message }, { isThisRepository: true, ...context }).file

  // prettier-ignore
  test.each([
    [MALFORMED, { path: 'deploy/d.yaml', line: 3 }],
    [`${INTO_BASE} ${MALFORMED}`, { path: 'base/d.yaml', line: 3 }],
    [MALFORMED.replaceAll('d.yaml', '../my app.yml'), { path: 'my app.yml', line: 3 }],
    [`failed to decode Kubernetes YAML from ${ROOT}/a/b.yaml: MalformedYAMLError: yaml: line 12: x`, { path: 'a/b.yaml', line: 12 }],
    [`${INTO_BASE} accumulating resources from 'd.yaml': open ${ROOT}/base/d.yaml: no such file or directory`, { path: 'base/kustomization.yaml' }],
    [`accumulating resources from '../bsae': lstat ${ROOT}/bsae: no such file or directory`, { path: 'deploy/kustomization.yaml' }],
    [`couldn't make target for path '${ROOT}/base': invalid Kustomization: yaml: line 3: x`, { path: 'base/kustomization.yaml', line: 3 }],
    [`kustomization path not found: stat ${ROOT}/deploy: no such file or directory`, undefined],
    ["accumulating resources from 'https://example.com/crds.yaml': timeout", undefined],
    [`open ${ROOT}/../../etc/x.yaml: denied`, undefined],
    [MALFORMED.replaceAll('d.yaml', '../../x.yaml'), undefined],
    [MALFORMED.replaceAll('d.yaml', '/etc/x.yaml'), undefined],
  ])('%s', (message, file) => {
    expect(fileOf(message)).toEqual(file)
  })

  test('is found from the root when the path is empty, and not guessed when it is unknown', () => {
    expect(fileOf(MALFORMED, { path: '' })?.path).toBe('d.yaml')
    expect(fileOf(MALFORMED, {})).toBeUndefined()
  })

  test('is not named in another repository', () => {
    expect(fileOf(MALFORMED, { path: '.', isThisRepository: false })).toBeUndefined()
  })
})

// Quadratic matching would take hours over these, far past the test's time-out.
test.each([
  '/tmp/kustomization-1/',
  "resources from '",
  'namespaces " ',
  'helm failed ',
  'yaml: line 1',
])('megabytes of %j hide no cause', (bait) => {
  const message = `${bait.repeat(100_000)} CrashLoopBackOff`
  expect(diagnose({ message }, { isThisRepository: true }).remedy).toContain('--previous')
})
