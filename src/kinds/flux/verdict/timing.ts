import { MINUTE, SECOND } from '../../../core/clock.js'

// Everything that the verdict assumes about time. The live check measures the lag and the delivery.

/**
 * A status reaches ARM within this. Recordings show 11 s on Arc, and 51 to 55 s on AKS. The agent's
 * word that a write has arrived, which ends the operation, is taken to need no longer.
 */
export const MAX_STATUS_LAG = 65 * SECOND

/** Most writes have reached the cluster by then. Recorded first fetches came after 40 s to 4 min. */
export const USUAL_DELIVERY = 5 * MINUTE

/**
 * A write reaches the cluster, and the status that follows reaches ARM, within this. The longest
 * recorded operation, on AKS, took 5 min 12 s.
 */
export const MAX_ROUND_TRIP = 7 * MINUTE

/** How far the cluster's clock may be from Azure's. Not measured: nodes keep time by NTP. */
export const MAX_CLOCK_SKEW = 30 * SECOND

/** Kubernetes writes `lastTransitionTime` in whole seconds. */
export const STAMP_PRECISION = SECOND

/** Flux moves each interval by up to 5% either way, which is its controllers' default jitter. */
export const MIN_INTERVAL_FACTOR = 0.95
export const MAX_INTERVAL_FACTOR = 1.05

/** Flux raises a kustomization's timeout to this. */
export const MIN_TIMEOUT = 30 * SECOND

/** A run begins within this of being due. Not measured: a free worker takes it at once. */
export const MAX_START_DELAY = 5 * SECOND

/** A status is called old only this long after it was due, which covers the lag and the skew. */
export const OVERDUE_MARGIN = 2 * MINUTE
