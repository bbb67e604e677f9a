import { Failure } from '../../../core/problem.js'
import type { ChartReference, JsonObject } from '../../objects.js'
import { dependsOn } from '../config-maps.js'
import { isOwnSource } from '../declared.js'
import { objectOf, textOf } from '../go-yaml.js'
import type { Applied } from '../post-build.js'
import { isThisRepository, labelOfReference, undeclared } from '../sources.js'
import type { Walk } from '../walk.js'

/** With this annotation, Azure's agent points a release at the configuration's own source. */
const MANAGED_SOURCE = 'clusterconfig.azure.com/use-managed-source'

/** Which chart a release asks for. */
export interface ChartRequest extends Pick<
  ChartReference,
  'name' | 'version' | 'reconcileStrategy'
> {
  /** As in a HelmChart. Empty for a chart that is an OCIRepository's artifact. */
  readonly spec: JsonObject
  /** Unset for the configuration's own source. */
  readonly source?: Applied
  /** The chart is a folder or an archive of the commit that is being checked. */
  readonly isOurs: boolean
  readonly obstacle?: Failure
}

export function chartRequestOf(release: Applied, walk: Walk): ChartRequest {
  const { chart, chartRef } = objectOf(release.whole.spec)
  const { namespace = '' } = release.object
  if (!chartRef) return requestFor(objectOf(objectOf(chart).spec), release, walk)

  const reference = objectOf(chartRef)
  const source = walk.declarations.find(reference, namespace)
  const spec = objectOf(source?.whole.spec)
  if (source?.object.kind === 'HelmChart') return requestFor(spec, source, walk)
  return {
    // Helm pushes a chart under its name.
    name: textOf(spec.url)?.replace(/\/+$/, '').split('/').at(-1) ?? textOf(reference.name) ?? '',
    // Each new digest is a new version.
    reconcileStrategy: 'Revision',
    spec: {},
    source,
    isOurs: false,
    obstacle: source ? undefined : undeclared(labelOfReference(reference, namespace)),
  }
}

/** `holder` is the HelmRelease or HelmChart that has the spec. */
function requestFor(spec: JsonObject, holder: Applied, walk: Walk): ChartRequest {
  const { namespace = '', unknownVariables } = holder.object
  const reference = objectOf(spec.sourceRef)
  const isOwn =
    objectOf(objectOf(holder.whole.metadata).annotations)[MANAGED_SOURCE] === 'true' ||
    isOwnSource(reference, namespace, walk.configuration)
  const source = isOwn ? undefined : walk.declarations.find(reference, namespace)
  let obstacle: Failure | undefined
  if (!textOf(spec.chart)) obstacle = new Failure({ message: 'It names no chart.' })
  else if (dependsOn(spec, unknownVariables)) {
    obstacle = new Failure({
      message: 'Its chart field uses a variable whose value is in the cluster.',
    })
  } else if (!isOwn && !source) obstacle = undeclared(labelOfReference(reference, namespace))
  return {
    name: textOf(spec.chart) ?? '',
    version: textOf(spec.version),
    reconcileStrategy: spec.reconcileStrategy === 'Revision' ? 'Revision' : 'ChartVersion',
    spec,
    source,
    isOurs: isOwn || (source !== undefined && isThisRepository(source, walk.configuration)),
    obstacle,
  }
}
