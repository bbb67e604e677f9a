import { KUBERNETES_SCHEMAS } from '../catalog.js'
import { ACCESS_RULES } from './access.js'
import { DATA_RULES } from './data.js'
import { type Format, formats, required, type FieldRule, type Rules } from './field.js'
import { DNS_LABEL, DNS_NAME, METADATA, PATH_SEGMENT } from './formats.js'
import { NETWORK_RULES } from './network.js'
import { POD_RULES } from './pods.js'
import { WORKLOAD_RULES } from './workloads.js'

// The API server checks its own kinds in code, which their schemas say little of. These are the
// checks that everyday mistakes meet. `e2e/api-server/mutations.ts` holds them to the real server.

export const RULES: Rules = {
  ...POD_RULES,
  ...WORKLOAD_RULES,
  ...NETWORK_RULES,
  ...ACCESS_RULES,
  ...DATA_RULES,
}

/** What a schema calls required, and the API server lets pass or fills in. */
const NOT_ENFORCED = new Set(
  `HTTPHeader.value Sysctl.value RoleRef.apiGroup CustomResourceConversion.strategy
  LimitRangeSpec.limits EndpointSlice.endpoints CSIDriver.spec CSINode.spec CSINodeSpec.drivers
  PodFailurePolicy.rules PreferredSchedulingTerm.preference ContainerResizePolicy.restartPolicy
  PodFailurePolicyOnPodConditionsPattern.status storage.v1.TokenRequest.audience`.split(/\s+/),
)

/** Types that the API server may drop, as behind a feature gate, or that are still changing. */
const UNCHECKED =
  /Device|Resource(Claim|Pool|Slice)|Counter|Capacity|Event|RestartRule|(Bundle|Certificate)Projection|FileKey|ScaleIO|NodeConfig|TypedLocal/

const rulesByType = new Map<string, readonly FieldRule[]>()

export function rulesOfType(type: string): readonly FieldRule[] {
  let rules = rulesByType.get(type)
  if (!rules) {
    const { required: fields = [], properties } = KUBERNETES_SCHEMAS.types?.[type] ?? {}
    // A number that is left out is 0, and the rules say where that is refused.
    const enforced = (UNCHECKED.test(type) ? [] : fields)
      .filter((field) => !['integer', 'boolean'].includes(properties?.[field]?.type ?? ''))
      .filter((field) => !NOT_ENFORCED.has(`${type}.${field}`))
    rules = [required(...enforced), ...(RULES[type] ?? [])]
    rulesByType.set(type, rules)
  }
  return rules
}

const upTo = (length: number): Format => ({
  name: DNS_NAME.name.replace('253', String(length)),
  test: (name) => String(name).length <= length && DNS_NAME.test(name),
})

const NAMES: Readonly<Record<string, Format>> = {
  Namespace: DNS_LABEL,
  Service: DNS_LABEL,
  StatefulSet: DNS_LABEL,
  Job: upTo(63),
  CronJob: upTo(52),
}

const FREELY_NAMED =
  /Role(Binding)?$|^(PodDisruptionBudget|APIService|CertificateSigningRequest|Event|IPAddress|CSIDriver)$/

/** The rules that hold for any object. `kind` is set for one of Kubernetes' own. */
export function rulesOfObject(kind = ''): readonly FieldRule[] {
  const name = FREELY_NAMED.test(kind) ? PATH_SEGMENT : (NAMES[kind] ?? DNS_NAME)
  return [...METADATA, formats({ 'metadata.name': name })]
}
