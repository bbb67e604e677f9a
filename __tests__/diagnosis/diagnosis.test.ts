import { describe, expect, test } from 'vitest'
import { renderTroubleshooting } from '../../scripts/generated/troubleshooting.js'
import { worded } from '../../src/core/wording.js'
import { diagnose, type DiagnosisContext } from '../../src/diagnosis/diagnosis.js'
import { AREAS } from '../../src/diagnosis/symptoms/table.js'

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

const flux = (kind: string, isStalled = false) => ({ speaker: 'flux', kind, isStalled }) as const
const ARM = { speaker: 'arm' } as const

/** Who may speak, and what the caller of `diagnose` then knows. */
const VOICES = {
  action: [undefined, { resourceKind: 'fluxConfigurations' }],
  'sign-in': [{ speaker: 'sign-in' }, {}],
  arm: [ARM, {}],
  extension: [ARM, { resourceKind: 'extensions' }],
  configuration: [ARM, { resourceKind: 'fluxConfigurations' }],
  source: [flux('GitRepository'), {}],
  kustomization: [flux('Kustomization'), {}],
  helm: [flux('HelmRelease'), {}],
} as const

function remedyOf(speaker: string, message: string, context: DiagnosisContext = {}) {
  const [origin, known] = VOICES[speaker]
  return worded(diagnose({ message, origin }, { ...known, ...context }).remedy)
}

const WEBHOOK =
  'Internal error occurred: failed calling webhook "validate.nginx.ingress.kubernetes.io": failed to call webhook: Post "https://admission.svc:443/": dial tcp 10.0.0.1:443: context deadline exceeded'
const UPGRADE = 'UpgradeFailed: Helm upgrade failed for release a/b with chart b@1:'
const NO_CHART = "SourceNotReady: HelmChart 'shop/shop-web' is not ready:"

// prettier-ignore
const CASES: Record<string, [error: string, remedy: string, context?: DiagnosisContext][]> = {
  arm: [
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
  ],
  extension: [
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
    [`${EXTENSION} values do not match the schema`, 'does not know the cause'],
    [`${EXTENSION} Failed to resolve the extension version from the given values.`, '`extension-release-train`'],
    [`${EXTENSION} Unable to download the Helm chart from the repo URL`, 'Allow egress'],
    [`${EXTENSION} uninstalled due to atomic being set: unable to create new content in namespace flux-system because it is being terminated`, 'Wait until the namespace is gone'],
    [`${EXTENSION} another operation (install/upgrade/rollback) is in progress`, 'Wait 10 minutes'],
    [`${EXTENSION} Apply failed with 1 conflict: conflict with "kubectl-edit"`, 'its manager'],
    [`${EXTENSION} AuthorizationFailed: The client 'x' does not have authorization`, 'does not know the cause'],
    [`${EXTENSION} AADSTS700016: Application not found`, 'does not know the cause'],
    [`${EXTENSION} failed to uninstall: timed out waiting for the condition`, 'finalizer', { isDeleting: true }],
  ],
  configuration: [
    ['AADSTS700016: Application not found', 'workloadIdentity.azureClientId'],
    [`${CLONE} dial tcp: lookup example.com: no such host`, 'DNS'],
    [WEBHOOK, 'is down'],
    ['AuthenticationFailed: Authentication failed.', 'does not know the cause'],
  ],
  source: [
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
    [`${CLONE} context deadline exceeded`, 'clones the whole history', { isPinned: true }],
    [`${CLONE} context deadline exceeded`, 'cannot tell why'],
    [`${CLONE} unknown error: remote: Command git-upload-pack: You’re using ssh-rsa that is about to be deprecated`, '`source-controller.ssh-host-key-args`', { publicKey: 'k' }],
    ['AuthenticationFailed: failed to get credential from azure: DefaultAzureCredential: failed to acquire a token', 'flux-system:source-controller'],
    ['BucketOperationFailed: AADSTS7000215: Invalid client secret', '`azure-blob`'],
  ],
  kustomization: [
    ['ArtifactFailed: kustomization path not found: stat /tmp/kustomization-1/x: no such file or directory', 'Check `path`'],
    ['BuildFailed: kustomize build failed: bad', '`kustomize build ./deploy`', { path: './deploy' }],
    ["BuildFailed: post build failed for 'x': variable substitution failed", '`$${NAME}`'],
    ["BuildFailed: decryption failed for 'x'", 'SOPS'],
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
    [`Ingress/shop/web dry-run failed (InternalError): ${WEBHOOK}`, 'is down'],
    ['Job/shop/seed dry-run failed (Invalid): spec.template: field is immutable', '`force: true`'],
    ['Job/shop/seed dry-run failed: etcdserver: leader changed', 'cannot tell why'],
    ["HealthCheckFailed: failed early due to stalled resources: [HelmRelease/shop/web status: 'Failed']", '`flux reconcile helmrelease web -n shop --reset`'],
  ],
  helm: [
    ["UpgradeFailed: Helm upgrade failed for release a/b: context deadline exceeded: health check failed after 59s", "HelmRelease's `spec.timeout`"],
    ['InstallFailed: Helm install failed for release redis/redis with chart redis@17.17.1: context deadline exceeded', '`spec.timeout`'],
    ['UpgradeFailed: Helm upgrade failed for release a/b with chart b@1: template: nil pointer', 'helm template'],
    ['RollbackSucceeded: Helm rollback to previous release a/b.v1 with chart b@1 succeeded', '`Released`'],
    [`${UPGRADE} ${WEBHOOK}`, 'is down'],
    [`${UPGRADE} spec.selector: field is immutable`, '`force` does not reach'],
    [`${UPGRADE} another operation (install/upgrade/rollback) is in progress`, '`helm rollback`'],
    [`${NO_CHART} invalid chart reference: no 'web' chart with version matching '9.9.9' found`, 'no such version'],
    [`${NO_CHART} chart pull error: 401 Unauthorized`, '`secretRef`'],
    [`${NO_CHART} chart pull error: unexpected EOF`, 'cannot tell why'],
  ],
}

describe.each(Object.entries(CASES))('from %s', (speaker, cases) => {
  test.each(cases)('%s leads to %s', (message, remedy, context?) => {
    expect(remedyOf(speaker, message, context)).toContain(remedy)
  })
})

test("the cause deep in ARM's detail is found, but a release's detail is not its own words", () => {
  const inDetail = { message: 'It failed.', detail: 'because it is being terminated', origin: ARM }
  expect(diagnose(inDetail, { resourceKind: 'extensions' }).remedy).toContain('namespace is gone')
  const release = { message: `${UPGRADE} odd`, detail: UNHEALTHY, origin: flux('HelmRelease') }
  expect(diagnose(release).remedy).not.toContain('timeout')
})

test('an unknown error keeps its words, and is said to be unknown', () => {
  const unknown = { object: 'x', reason: 'New', message: 'one\ntwo', correlationId: '7' }
  expect(diagnose({ ...unknown, origin: ARM }, { isThisRepository: true })).toStrictEqual({
    ...unknown,
    remedy: expect.stringContaining('does not know the cause'),
  })
  expect(diagnose({ ...unknown, origin: ARM, remedy: 'Mine.' }).remedy).toBe('Mine.')
})

test("the action's own words get no diagnosis, whatever they quote", () => {
  const own = { message: 'No kustomization is named AADSTS700016 or HealthCheckFailed.' }
  expect(diagnose(own)).toStrictEqual(own)
})

describe('the rest of the status', () => {
  const object = (kind: string, message: string, more = {}) =>
    ({
      kind,
      namespace: 'shop',
      name: 'web',
      state: 'failed',
      message,
      after: ['x'],
      ...more,
    }) as const

  test('gives the cause that the error itself does not show', () => {
    const problem = { message: `${NO_CHART} no artifact`, origin: flux('HelmRelease') }
    const index = 'failed to fetch Helm repository index: 404 Not Found'
    const remedyWith = (other) => diagnose(problem, { objects: [other] }).remedy
    expect(remedyWith(object('HelmRepository', index))).toContain(
      'HelmRepository shop/web fails too',
    )
    expect(remedyWith(object('HelmRepository', index, { state: 'not-waited-for' }))).not.toContain(
      'too',
    )
  })

  test("tells a source in the manifests from the configuration's own", () => {
    const problem = {
      object: 'GitRepository shop/web',
      message: SSH,
      origin: flux('GitRepository'),
    }
    const remedyWith = (after: string[]) =>
      diagnose(problem, { publicKey: 'KEY', objects: [object('GitRepository', SSH, { after })] })
        .remedy
    expect(remedyWith([])).toContain('KEY')
    expect(remedyWith(['Kustomization shop/shop-app'])).toMatch(/does not accept.*its own spec/)
  })
})

test('every symptom can be reached past those before it, and is on the troubleshooting page', () => {
  const contexts = [
    ...[{}, { isPreview: true }, { publicKey: 'k' }, { namespace: 'other' }],
    ...[{ isPinned: true }, { isDeleting: true }, { hasTimedOut: true }],
  ]
  const page = renderTroubleshooting()
  for (const { speakers, symptoms } of AREAS) {
    for (const { title, signs, cause, remedy, isGeneral = false } of symptoms) {
      const found = signs
        .flatMap((sign) =>
          contexts.map((known) => remedyOf(speakers[0]!, `system:serviceaccount:a:${sign}`, known)),
        )
        .find((text) => text?.startsWith(worded(cause)))
      expect(found?.includes('cannot tell why'), title).toBe(isGeneral)
      expect(page).toContain(worded(remedy))
    }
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
  expect(remedyOf('kustomization', message, { isThisRepository: true })).toContain('--previous')
})
