import { Failure } from '../../core/problem.js'
import { input } from '../../core/wording.js'
import type { WireExtension } from '../../services/azure/wire.js'
import type { ExtensionSpec } from './schema.js'

/** Which version an extension runs. It has `autoUpgradeMinorVersion` or the mode, never both. */
export interface Upgrades {
  readonly autoUpgradeMinorVersion?: boolean
  readonly autoUpgradeMode?: string
  readonly version?: string
}

/** `autoUpgradeMinorVersion` cannot say `patch`, nor `none` without a version. */
export function needsMode(live: WireExtension | undefined): boolean {
  const mode = live?.properties?.autoUpgradeMode?.toLowerCase()
  return mode === 'patch' || (mode === 'none' && !live?.properties?.version)
}

export function liveUpgrades(spec: ExtensionSpec, live: WireExtension): Upgrades {
  const { autoUpgradeMinorVersion, autoUpgradeMode, version } = live.properties ?? {}
  const shown = version ?? undefined
  if (needsMode(live)) return { autoUpgradeMode: autoUpgradeMode?.toLowerCase(), version: shown }
  const isOn = autoUpgradeMode?.toLowerCase() !== 'none' && (autoUpgradeMinorVersion ?? !version)
  // Some api-versions show the running version while Azure upgrades it.
  const pinned = isOn ? undefined : shown
  return spec.autoUpgradeMode
    ? { autoUpgradeMode: isOn ? 'compatible' : 'none', version: pinned }
    : { autoUpgradeMinorVersion: isOn, version: pinned }
}

/** What the spec says about upgrades, over what is live. A spec that says nothing changes nothing. */
export function desiredUpgrades(spec: ExtensionSpec, live: WireExtension | undefined): Upgrades {
  const base = live ? liveUpgrades(spec, live) : { autoUpgradeMinorVersion: true }
  if (spec.autoUpgradeMode) {
    const isUnpinned = spec.autoUpgradeMode === 'compatible' || spec.version === null
    const version = isUnpinned ? undefined : (spec.version ?? base.version)
    return { autoUpgradeMode: spec.autoUpgradeMode, version }
  }
  const isOn =
    spec.autoUpgradeMinorVersion ?? (spec.version === undefined ? undefined : spec.version === null)
  if (isOn === undefined) return base

  const version = isOn
    ? undefined
    : (spec.version ?? base.version ?? live?.properties?.currentVersion ?? undefined)
  if (!isOn && !version) {
    throw new Failure({
      message: 'Without auto-upgrade, Azure needs a version.',
      remedy: `Give ${input('extension-version')}.`,
    })
  }
  return base.autoUpgradeMode
    ? { autoUpgradeMode: isOn ? 'compatible' : 'none', version }
    : { autoUpgradeMinorVersion: isOn, version }
}
