import { claimChangesNamed } from '../losses.js'
import { type Recorder, type Scripts, SET_UP } from './recorder.js'

export const CLAIMS: Scripts = Object.fromEntries(
  claimChangesNamed('claim').map(([name, { before, after, fate }]) => [
    name,
    async (it: Recorder) => {
      // A dependent tries again after 30 s.
      const seconds = Object.values(before.kustomizations).some((one) => one.dependsOn) ? 35 : 0
      it.pin(before.files, { kustomizations: before.kustomizations })
      await it.watch(SET_UP, { seconds })
      if (after) it.pin(after.files, { kustomizations: after.kustomizations })
      else it.remove()
      await it.watch(`The claim's fate: ${fate}`, { seconds })
    },
  ]),
)
