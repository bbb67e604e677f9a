import { sameText } from '../fields.js'
import { flatBody, type Input } from '../inputs.js'
import type { ContentKind } from '../kind.js'
import { warnOfEmptyProtectedSettings } from '../resource-fields.js'
import type { ClusterContext, Goal, Resource } from '../resource.js'
import { FLUX_TYPE } from './installed.js'
import { EXTENSION, ExtensionResource } from './resource.js'
import {
  type ExtensionEntry,
  extensionNameProblem,
  extensionSchema,
  type ExtensionSpec,
  toExtensionSpec,
} from './schema.js'

export const EXTENSION_INPUTS = {
  'extension-name': {},
  'extension-type': { field: 'extensionType' },
  'extension-only-if-installed': { field: 'onlyIfInstalled' },
  'extension-version': { field: 'version' },
  'extension-release-train': { field: 'releaseTrain' },
  'extension-auto-upgrade': { field: 'autoUpgradeMinorVersion' },
  'extension-scope': { field: 'scope' },
  'extension-namespace': { field: 'namespace' },
  'extension-settings': { field: 'configurationSettings', form: 'settings' },
  'extension-protected-settings': {
    field: 'configurationProtectedSettings',
    form: 'settings',
    isSecret: true,
  },
  'extension-plan': { field: 'plan', form: 'fields' },
  'extension-identity': { field: 'identity', form: 'settings' },
} satisfies Record<string, Input>

export const EXTENSION_KIND: ContentKind<ExtensionEntry, ExtensionSpec> = {
  ...EXTENSION,
  description: 'Cluster extensions, by name.',
  schema: extensionSchema,
  reportedFields: [
    'currentVersion',
    'customLocationSettings',
    'errorInfo',
    'installState',
    'isSystemExtension',
    'packageUri',
  ],
  flatDraft(inputs, problems) {
    const body = flatBody('extension-name', EXTENSION_INPUTS, inputs, problems)
    return body && { name: inputs.get('extension-name'), body }
  },
  nameProblem: extensionNameProblem,
  toSpec: (name, entry, { complain }) => toExtensionSpec(name, entry, complain),
  checkEmptyValues: warnOfEmptyProtectedSettings,
  exportFrom: async (arm, cluster) => (await import('./export.js')).exportExtensions(arm, cluster),
  wholeFields: ['plan', 'scope'],
}

/**
 * Each extension waits for the one before it, since Azure fails two that are written at once.
 * The Flux extension comes first if `configurations` need it and the user has not declared it.
 */
export function extensionResources(
  context: ClusterContext,
  declared: readonly ExtensionSpec[],
  configurations: readonly string[],
  goal: Goal,
): Resource[] {
  const declaresFlux = declared.some(({ name, extensionType }) =>
    extensionType ? sameText(extensionType, FLUX_TYPE) : name === 'flux',
  )
  const needsFlux = goal === 'present' && configurations.length > 0 && !declaresFlux
  const isNameTaken = declared.some(({ name }) => sameText(name, 'flux'))
  const implicit = { name: isNameTaken ? 'microsoft-flux' : 'flux', extensionType: FLUX_TYPE }
  const specs = needsFlux ? [implicit, ...declared] : declared

  return specs.map((spec, index) => {
    const options = {
      isImplicit: spec === implicit,
      declared,
      earlier: specs.slice(0, index),
      configurations,
    }
    return new ExtensionResource(context, spec, options)
  })
}
