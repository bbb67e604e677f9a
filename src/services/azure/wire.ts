import type * as Arc from '@azure/arm-hybridkubernetes'
import type * as Sdk from '@azure/arm-kubernetesconfiguration'

// ARM's raw JSON. The SDKs' models are flattened and lag the API, so these add the newer fields
// that the action reads by name.

/** A model as it comes over the wire: any field may be missing or null, and dates are text. */
type Raw<T> = T extends Date
  ? string
  : T extends readonly (infer Item)[]
    ? readonly Raw<NonNullable<Item>>[]
    : T extends object
      ? { readonly [Field in keyof T]?: Raw<T[Field]> | null }
      : T

interface Envelope {
  id: string
  name: string
  type: string
  systemData: Sdk.SystemData
}

interface Tracked extends Envelope {
  location: string
  tags: Record<string, string>
  etag: string
  kind: string
  identity: { type: string; principalId: string; tenantId: string }
}

type FluxProperties = Omit<Sdk.FluxConfiguration, keyof Envelope> & {
  ociRepository: Record<string, unknown>
}

type ConnectedClusterProperties = Omit<Arc.ConnectedCluster, keyof Tracked> & {
  miscellaneousProperties: Record<string, string>
}

/** What the early checks read of an AKS cluster. */
interface ManagedClusterProperties {
  powerState: { code: string }
  currentKubernetesVersion: string
  servicePrincipalProfile: { clientId: string }
}

export type WireFlux = Raw<Envelope & { properties: FluxProperties }>

export type WireExtension = Raw<
  Envelope &
    Pick<Sdk.Extension, 'identity' | 'plan'> & {
      properties: Omit<Sdk.Extension, keyof Envelope | 'identity' | 'plan'> & {
        autoUpgradeMode: string
      }
    }
>

export type WireConnectedCluster = Raw<Tracked & { properties: ConnectedClusterProperties }>

/** A cluster of any of the three types. */
export type WireCluster = Raw<
  Tracked & { properties: ConnectedClusterProperties & ManagedClusterProperties }
>
