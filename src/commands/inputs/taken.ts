import { type InputName, SECTIONS } from './table.js'

// Which inputs each command takes. It refuses all others.

export interface Taken {
  /** The inputs that it uses. They are its flags on the command line. */
  readonly takes: readonly InputName[]
  /** A workflow's step may serve other commands too, so these inputs of theirs are no fault there. */
  readonly passesOver?: readonly InputName[]
}

function section(title: keyof typeof SECTIONS): InputName[] {
  return Object.keys(SECTIONS[title]) as InputName[]
}

const CLUSTERS: InputName[] = [
  'environment',
  ...section('Sign-in'),
  ...section('One cluster'),
  'clusters',
  'cluster-tags',
]
const CONFIG = section('Many resources')
const NAMED: InputName[] = [...CLUSTERS, ...CONFIG, 'name', 'deadline', 'max-parallel']
const WAVES = section('Fleets')
const WAIT: InputName[] = [
  'reconciliation-wait-duration',
  'wait-for',
  'failure-grace',
  'poll-interval',
]
const GOOGLE = section('Google Cloud')

const RESUMING: InputName[] = [
  ...NAMED,
  ...WAIT,
  ...WAVES,
  'wait-for-reconciliation',
  'check-manifests',
  'manifest-hosts',
  'allow-destroy',
]
const DEPLOYING: InputName[] = [
  ...RESUMING,
  ...GOOGLE,
  ...section('A Flux configuration'),
  ...section('An extension'),
  'revision',
  'force-delete',
  'resend-secrets',
  'rollback',
]
const APPLYING: InputName[] = [...DEPLOYING, 'from', 'comment', 'pull-request']
const PREVIEWING: InputName[] = [
  ...DEPLOYING,
  'comment',
  'preview-url',
  'preview-label',
  'max-previews',
]
/** One form, `operate.yml`, gives these to `status`, `suspend`, `resume`, `rollback` and `export`. */
const FORM = RESUMING

export const TAKEN = {
  apply: { takes: APPLYING },
  plan: { takes: [...APPLYING, 'fail-on-drift', 'fail-on-unhealthy'] },
  wait: {
    takes: [
      ...NAMED,
      ...WAIT,
      // A wait fails if what is live differs from these.
      ...(['url', 'branch', 'tag', 'semver', 'commit', 'revision'] as const),
      ...(['kustomizations', 'path', 'prune', 'substitute'] as const),
      ...(['extension-name', 'extension-version'] as const),
      'skip-offline',
    ],
    passesOver: DEPLOYING.filter((name) => name !== 'rollback' && name !== 'force-delete'),
  },
  delete: {
    takes: [
      ...NAMED,
      ...WAVES,
      ...GOOGLE,
      'extension-name',
      'poll-interval',
      'check-manifests',
      'manifest-hosts',
      'allow-destroy',
      'force-delete',
    ],
    passesOver: DEPLOYING.filter((name) => name !== 'rollback'),
  },
  suspend: { takes: [...NAMED, 'poll-interval', 'skip-offline', 'reason'], passesOver: FORM },
  resume: { takes: [...RESUMING, 'commit', 'substitute'] },
  rollback: { takes: [...RESUMING, 'commit', 'substitute', 'prune', 'hold', 'reason'] },
  preview: { takes: [...PREVIEWING, 'pull-request'], passesOver: ['preview-ttl'] },
  sweep: {
    takes: [...NAMED, 'poll-interval', 'force-delete', 'comment', 'preview-ttl'],
    passesOver: PREVIEWING,
  },
  list: { takes: [...CLUSTERS, 'config', 'config-file', 'variables'], passesOver: APPLYING },
  check: {
    takes: [
      'environment',
      ...CONFIG,
      ...(['name', 'namespace', 'scope', 'url', 'branch', 'tag', 'semver', 'commit'] as const),
      ...(['kustomizations', 'path', 'prune', 'substitute', 'substitute-secrets'] as const),
      ...(['https-user', 'https-key', 'git-repository'] as const),
      ...section('Checking manifests'),
      ...(['github-token', 'allow-destroy', 'comment', 'pull-request'] as const),
    ],
    passesOver: APPLYING,
  },
  status: {
    takes: [...NAMED, 'extension-name', 'skip-offline', 'fail-on-unhealthy'],
    passesOver: FORM,
  },
  history: { takes: NAMED.filter((name) => name !== 'max-parallel'), passesOver: FORM },
  export: { takes: [...CLUSTERS, 'variables', 'deadline', 'max-parallel'], passesOver: FORM },
} satisfies Record<string, Taken>
