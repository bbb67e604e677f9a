import type { WireCluster } from '../azure/wire.js'
import type { Outputs } from '../core/report.js'

/** The outputs that every ARM resource has. */
export function envelopeOf(
  { id, name, type, systemData }: Pick<WireCluster, 'id' | 'name' | 'type' | 'systemData'>,
  azureApiVersion: string,
): Outputs {
  return { id, name, type, systemData, azureApiVersion }
}
