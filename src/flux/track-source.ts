import { type Evidence, isAccepted } from './expectation.js'
import { isCurrent, isSettled, settlesAt } from './freshness.js'
import { fetchedRevision, sourceOf } from './snapshot.js'
import { problemAt, type Track } from './track.js'

export function trackSource(evidence: Evidence, before: Track): Track {
  const { baseline, snapshot } = evidence
  const source = sourceOf(snapshot)
  const { stage, stamp, isFinal = false } = source.reading
  const revision = fetchedRevision(snapshot)
  if (evidence.succeededAt === undefined) return {}
  if (stage === 'ready') {
    return { revision, isReady: isCurrent(evidence) && isAccepted(evidence, revision) }
  }
  if (stage !== 'failed') return { revision, trouble: before.trouble }

  // A source keeps its stamp through the same error, so only time shows that a fix did not help.
  const was = baseline && sourceOf(baseline).reading
  const mayBeOld = was !== undefined && (was.stage !== 'ready' || !isCurrent(evidence))
  const wasWritten = baseline?.modifiedAt !== snapshot.modifiedAt || !isCurrent(evidence)
  const arrivedAt = mayBeOld && wasWritten ? settlesAt(evidence) : 0
  return {
    revision,
    trouble: {
      problem: problemAt(source),
      since: before.trouble?.since ?? Math.max(snapshot.answeredAt, arrivedAt),
      isFinal:
        isFinal && (!mayBeOld || !wasWritten || (isSettled(evidence) && stamp !== was.stamp)),
    },
  }
}
