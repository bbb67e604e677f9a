import * as z from 'zod'
import { fillLate, needsClusterDetails } from '../../config/placeholders.js'
import { Problems, quoted } from '../../config/problems.js'
import { latePlaceholdersIn, type Tree } from '../../config/tree.js'
import { flag, InvalidValue, scalar } from '../../config/validation/schemas.js'
import { validate } from '../../config/validation/validate.js'
import { HOUR, MINUTE, SECOND } from '../../core/clock.js'
import { bareInput } from '../../core/wording.js'
import type {
  Fleet,
  Intent,
  PullRequests,
  Selection,
  Share,
  Template,
} from '../../engine/intent.js'
import type { Safety, Waiting } from '../../kinds/resource.js'
import type { Contents } from '../../kinds/table.js'
import type { SignIn } from '../../services/azure/sign-in.js'
import type { ParsedInputs } from './inputs.js'
import { releaseOf } from './release.js'
import type { FilledRequest } from './request.js'
import type { Resources } from './resources.js'
import { type Options, share } from './table.js'

const NO_CONTENTS: Contents = { extensions: [], fluxConfigurations: [] }

/** The options of any command, with their defaults. */
export function intentOf(step: FilledRequest, selection: Selection, resources?: Resources): Intent {
  const { command, inputs, options, problems } = step
  const early = resources?.early ?? NO_CONTENTS
  return {
    command,
    environment: step.environment,
    release: releaseOf(step, resources),
    signIn: toSignIn(options),
    githubToken: options['github-token'],
    reason: options.reason,
    selection,
    clusterResources: resources?.clusterResources ?? {},
    contents: resources?.contents ?? { needsClusterDetails: false, fill: () => NO_CONTENTS },
    configurationNames: early.fluxConfigurations.map(({ name }) => name).filter(Boolean),
    declaredNames: resources?.declaredNames,
    waiting: toWaiting(options, early),
    safety: toSafety(options, problems),
    manifests: {
      mode: options['check-manifests'] ?? 'true',
      base: options.base,
      hosts: options['manifest-hosts'],
      kubernetesVersion: options['kubernetes-version'],
    },
    pullRequests: toPullRequests(step, early),
    fleet: toFleet(inputs, options, problems),
  }
}

function toWaiting(options: Options, { fluxConfigurations }: Contents): Waiting {
  const { deadline, 'poll-interval': pollInterval, 'failure-grace': failureGrace } = options
  // The default deadline never cuts short a wait that was asked for, or the write before it.
  const waits = fluxConfigurations.map(
    ({ reconciliationWaitMs = 0 }) => reconciliationWaitMs + 10 * MINUTE,
  )
  return {
    deadlineMs: deadline ? deadline * SECOND : Math.max(HOUR, ...waits),
    pollIntervalMs: pollInterval && pollInterval * SECOND,
    failureGraceMs: failureGrace && failureGrace * SECOND,
    waitFor: options['wait-for'] ?? [],
  }
}

function toSafety(options: Options, problems: Problems): Safety {
  const names = options['allow-destroy'] ?? []
  const [answer] = names.flatMap((name) => (/^(true|false)$/i.test(name) ? flag.parse(name) : []))
  if (answer !== undefined && names.length > 1) {
    problems.add('allow-destroy', 'Must be true, false or a list of names, not a mix of them.')
  }
  if (options.rollback && options['wait-for-reconciliation'] === false) {
    problems.add(
      'rollback',
      `Needs ${bareInput('wait-for-reconciliation')}, since only the wait can see a failure.`,
    )
  }
  return {
    allowDestroy: answer === undefined ? names : answer || [],
    forceDelete: options['force-delete'] ?? false,
    resendSecrets: options['resend-secrets'] ?? true,
    rollback: options.rollback ?? false,
    failOnDrift: options['fail-on-drift'] ?? false,
    failOnUnhealthy: options['fail-on-unhealthy'] ?? false,
  }
}

export const EVERY_CLUSTER: Share = { amount: 100, isPercentage: true }

function toFleet(inputs: ParsedInputs, options: Options, problems: Problems): Fleet {
  const tag = options['wave-tag']
  return {
    waves: tag
      ? { by: 'tag', tag, values: tagValues(inputs, options, problems) }
      : { by: 'size', sizes: sizes(inputs, options, problems) },
    bakeTimeMs: (options['bake-time'] ?? 0) * SECOND,
    maxParallel: options['max-parallel'] ?? 100,
    maxFailures: options['max-failures'] ?? { amount: 0, isPercentage: false },
    skipOffline: options['skip-offline'] ?? false,
  }
}

function tagValues(inputs: ParsedInputs, { waves = [] }: Options, problems: Problems): string[] {
  if (waves.length === 0 && (inputs.get('waves') ?? !inputs.has('waves'))) {
    problems.add(
      'waves',
      `Is needed with ${bareInput('wave-tag')}: the tag's values, in the order of the waves.`,
    )
  }
  const seen = new Set<string>()
  for (const value of waves) {
    if (seen.has(value.toLowerCase())) problems.add('waves', `Names ${quoted(value)} twice.`)
    seen.add(value.toLowerCase())
  }
  return waves
}

/** The clusters that the last size leaves over are one more wave. */
function sizes(inputs: ParsedInputs, { waves }: Options, problems: Problems): Share[] {
  const tree = inputs.get('waves')
  if (!tree || !waves) return [EVERY_CLUSTER]
  if (waves.some((wave) => /^[a-z]/i.test(wave))) {
    problems.add(
      'waves',
      `Must be sizes such as "1, 10%, 100%". For the values of a tag, also give ${bareInput('wave-tag')}.`,
    )
    return []
  }
  const given = validate(z.array(share), tree, problems) ?? []
  const largest = { counts: 0, percentages: 0 }
  for (const { amount, isPercentage } of given) {
    const unit = isPercentage ? 'percentages' : 'counts'
    if (amount <= largest[unit] || largest.percentages === 100) {
      problems.add(
        'waves',
        'Sizes are cumulative, so each must be larger than 0 and than the one before, as in "1, 10%, 100%".',
      )
    }
    largest[unit] = amount
  }
  return largest.percentages === 100 ? given : [...given, EVERY_CLUSTER]
}

const CLOUDS = {
  AzureCloud: {
    armEndpoint: 'https://management.azure.com',
    authorityHost: 'https://login.microsoftonline.com',
    audience: 'api://AzureADTokenExchange',
  },
  AzureUSGovernment: {
    armEndpoint: 'https://management.usgovcloudapi.net',
    authorityHost: 'https://login.microsoftonline.us',
    audience: 'api://AzureADTokenExchangeUSGov',
  },
  AzureChinaCloud: {
    armEndpoint: 'https://management.chinacloudapi.cn',
    authorityHost: 'https://login.chinacloudapi.cn',
    audience: 'api://AzureADTokenExchangeChina',
  },
}

function toSignIn(options: Options): SignIn {
  const cloud = options.cloud
    ? CLOUDS[options.cloud]
    : (Object.values(CLOUDS).find(({ armEndpoint }) => armEndpoint === options['arm-endpoint']) ??
      CLOUDS.AzureCloud)
  return {
    clientId: options['client-id'],
    tenantId: options['tenant-id'],
    clientSecret: options['client-secret'],
    armEndpoint: options['arm-endpoint'] ?? cloud.armEndpoint,
    authorityHost: options['authority-host'] ?? cloud.authorityHost,
    isCustomAuthority: options['authority-host'] !== undefined,
    audience: options.audience ?? cloud.audience,
  }
}

const previewUrl = scalar((typed) => {
  // Not URL.canParse: a placeholder's stand-in is a digit, and a host that ends in one is read as an IP.
  const isUrl = /^https?:\/\/[^\s/@?#]+(?:[/?#]\S*)?$/i.test(typed)
  return isUrl
    ? typed
    : new InvalidValue(
        'Must be a URL that starts with https:// or http://, without spaces or credentials.',
      )
})

function toPullRequests(step: FilledRequest, contents: Contents): PullRequests {
  const { inputs, options, isForPreviews, problems } = step
  const url = inputs.get('preview-url')
  const ttl = options['preview-ttl']
  const names = [...contents.extensions, ...contents.fluxConfigurations].map(({ name }) => name)
  const config = inputs.has('config') ? names.sort().join() : options['config-file']
  const name = inputs.get('name') ?? inputs.get('path')
  const subject = [config, name?.value, inputs.get('extension-name')?.value]
  // Two steps that pick from one file keep a comment each.
  if (options.only) subject.push(options.only.toSorted().join().toLowerCase())
  return {
    comment: options.comment ?? isForPreviews,
    subject: subject.join('\n'),
    number: options['pull-request'],
    previewUrl: url && urlTemplate(url, problems),
    previewLabel: options['preview-label'],
    maxPreviews: options['max-previews'],
    previewTtlMs: ttl && ttl * SECOND,
  }
}

function urlTemplate(tree: Tree, problems: Problems): Template<string> {
  validate(previewUrl, tree, problems)
  return {
    needsClusterDetails: needsClusterDetails(latePlaceholdersIn(tree)),
    fill(values) {
      const found = new Problems()
      const filled = fillLate(tree, values, found)
      const url = filled && validate(previewUrl, filled, found)
      if (url !== undefined && !URL.canParse(url)) found.add(tree.at, 'Is not a valid URL.')
      found.throwIfAny()
      return url ?? ''
    },
  }
}
