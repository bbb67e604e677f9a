import type { KustomizationProperties } from '../../sandbox/flux/types.js'
import type { CommitOptions } from '../../sandbox/sources/git-repository.js'
import { chart, claim, configMap, deployment, folder, fromGit } from './manifests.js'
import { objectOf, release, withMetadata } from './manifests.js'

export interface Layout {
  files: CommitOptions['files']
  kustomizations: Record<string, KustomizationProperties>
}

/** A change to a configuration that holds the bound claim `data`. */
export interface ClaimChange {
  before: Layout
  /** Without it, the configuration is deleted. */
  after?: Layout
  /** What Flux does with the claim. In a `race`, it may do either. */
  fate: 'deleted' | 'kept' | 'race'
  /** Whether Flux fails on the change. */
  isBroken?: boolean
}

const DATA = claim('data')
/** Without the namespace, an uninstall would look for it in the release's new one, and miss it. */
const CHART_DATA = withMetadata(DATA, { namespace: '{{ .Release.Namespace }}' })
const OTHER = configMap('other', {})
const APP = { path: './app', prune: true, timeoutInSeconds: 120 }
const STORE = { ...APP, path: './store' }
const WEB = deployment('web', '{{ .Values.image }}')

/** Each way in which a change can touch a claim, in one namespace. */
function claimChanges(namespace: string): Record<string, ClaimChange> {
  const plain = (objects: object[], fields = {}): Layout => ({
    files: folder('app', namespace, ...objects),
    kustomizations: { app: { ...APP, ...fields } },
  })
  const forced = (data: object): Layout => plain([data], { force: true })
  const elsewhere = objectOf('v1', 'Namespace', `${namespace}-new`)
  const helm = ({
    name = 'db',
    chartName = 'app',
    version = '1.0.0',
    templates = [CHART_DATA, WEB],
    spec = {},
  } = {}): Layout => {
    const objects = [release(name, { ...fromGit('./chart'), timeout: '45s', ...spec })]
    const files = {
      ...chart('chart', { name: chartName, version, templates }),
      ...folder('app', namespace, ...objects),
      ...folder('spaces', elsewhere.metadata.name, elsewhere),
    }
    return { files, kustomizations: { spaces: { ...APP, path: './spaces' }, app: APP } }
  }
  const split = (holder: 'app' | 'store', app = {}, store = {}): Layout => ({
    files: {
      ...folder('app', namespace, OTHER, ...(holder === 'app' ? [DATA] : [])),
      ...folder('store', namespace, configMap('store', {}), ...(holder === 'store' ? [DATA] : [])),
    },
    kustomizations: { app: { ...APP, ...app }, store: { ...STORE, ...store } },
  })
  const moved = (fate: ClaimChange['fate'], app = {}, store = {}): ClaimChange => ({
    before: split('app', app, store),
    after: split('store', app, store),
    fate,
  })
  const deleted = (before: Layout, after?: Layout): ClaimChange => ({
    before,
    after,
    fate: 'deleted',
  })
  const kept = (before: Layout, after: Layout): ClaimChange => ({ before, after, fate: 'kept' })
  const marked = (key: string, value: string) =>
    withMetadata(DATA, { annotations: { [key]: value } })
  const uninstalling = { upgrade: { remediation: { retries: 1, strategy: 'uninstall' } } }
  const [both, named] = [plain([DATA, OTHER]), { releaseName: 'db' }]

  return {
    'leaves-build': deleted(both, plain([OTHER])),
    'empty-build': deleted(both, plain([])),
    'leaves-chart': deleted(helm(), helm({ version: '2.0.0', templates: [WEB] })),
    shrinks: deleted(forced(DATA), forced(claim('data', '5Gi'))),
    'other-class': deleted(forced(DATA), forced(claim('data', '10Gi', 'premium'))),
    grows: { ...kept(forced(DATA), forced(claim('data', '20Gi'))), isBroken: true },
    'release-name': deleted(helm(), helm({ spec: { releaseName: 'other' } })),
    'target-namespace': deleted(
      helm(),
      helm({ spec: { targetNamespace: elsewhere.metadata.name } }),
    ),
    'storage-namespace': deleted(
      helm(),
      helm({ spec: { storageNamespace: elsewhere.metadata.name } }),
    ),
    'chart-name': deleted(helm(), helm({ chartName: 'other', version: '2.0.0' })),
    'release-renamed': deleted(helm({ spec: named }), helm({ name: 'other', spec: named })),
    'uninstall-strategy': {
      ...deleted(
        helm({ spec: uninstalling }),
        helm({ spec: { ...uninstalling, values: { image: 'app:broken' } } }),
      ),
      isBroken: true,
    },
    'kustomization-removed': deleted(split('store'), {
      ...split('store'),
      kustomizations: { app: APP },
    }),
    'kustomization-renamed': deleted(both, { ...both, kustomizations: { other: APP } }),
    'configuration-deleted': deleted(both),
    'moves-later': moved('deleted', {}, { dependsOn: ['app'] }),
    'moves-beside': moved('race'),
    'moves-earlier': moved('kept', { dependsOn: ['store'] }),
    'prune-disabled': kept(
      plain([marked('kustomize.toolkit.fluxcd.io/prune', 'disabled'), OTHER]),
      plain([OTHER]),
    ),
    'policy-keep': kept(
      helm({ templates: [marked('helm.sh/resource-policy', 'keep'), WEB] }),
      helm({ version: '2.0.0', templates: [WEB] }),
    ),
    'prune-off': kept(both, plain([OTHER], { prune: false })),
    'no-api-version': {
      ...kept(both, plain([{ ...DATA, apiVersion: undefined }, OTHER])),
      isBroken: true,
    },
  }
}

/** By the name of its scene, `<prefix>-<change>`, which is also its namespace. */
export function claimChangesNamed(prefix: string): [name: string, ClaimChange][] {
  return Object.keys(claimChanges('')).map((key) => {
    const name = `${prefix}-${key}`
    return [name, claimChanges(name)[key] as ClaimChange]
  })
}
