// What the check commits to its branch. ConfigMaps need no image, no quota and no network.

export const APP_PATH = 'live-check/app'
export const RELEASE_PATH = 'live-check/release'
export const SECRET_PATH = 'live-check/secret'
const CHART_PATH = 'live-check/chart'

export type Files = Readonly<Record<string, string>>

function configMap(metadata: string, data: string): string {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  ${metadata}\ndata:\n  ${data}\n`
}

export function app(version: number): Files {
  return {
    [`${APP_PATH}/app.yaml`]: configMap(
      'name: live-check\n  namespace: ${NAMESPACE}',
      `version: v${version}\n  greeting: \${GREETING}`,
    ),
  }
}

export const BROKEN_APP: Files = { [`${APP_PATH}/app.yaml`]: 'kind: ConfigMap\nmetadata: [\n' }

/** A preview's name is also that of its namespace and of its source. */
export const HELM_APP: Files = {
  [`${CHART_PATH}/Chart.yaml`]: 'apiVersion: v2\nname: live-check\nversion: 1.0.0\n',
  [`${CHART_PATH}/templates/app.yaml`]: configMap('name: live-check', 'installedBy: helm'),
  [`${RELEASE_PATH}/release.yaml`]: `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: live-check
  namespace: \${NAMESPACE}
spec:
  interval: 10m
  chart:
    spec:
      chart: ./${CHART_PATH}
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: \${NAMESPACE}
`,
}

/** Kubernetes refuses the name if the variable is missing, or is still in base64. */
export const SECRET_APP: Files = {
  [`${SECRET_PATH}/app.yaml`]: configMap(
    'name: named-${SECRET_WORD}\n  namespace: ${NAMESPACE}',
    'namedBy: a protected setting',
  ),
}
