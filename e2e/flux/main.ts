// Plays scenes on real Flux. See docs/contributing/sandbox.md.
// npm run flux -- [--short | --record] [--podinfo <clone>] [--parallel 16] [start of a scene's name]...
import { parseArgs } from 'node:util'
import { findControllerSets } from './cluster/controllers.js'
import { NO_CONTROLLERS, playScenes, type Scenes } from './play.js'
import { CLAIMS } from './recordings/claims.js'
import { ERRORS } from './recordings/errors.js'
import { KUSTOMIZATIONS } from './recordings/kustomizations.js'
import { recordingScenes } from './recordings/recorder.js'
import { RELEASES, RESTARTS } from './recordings/releases.js'
import { SOURCES } from './recordings/sources.js'
import { BASICS } from './scenes/basics.js'
import { DATA } from './scenes/data.js'
import { DELIVERY } from './scenes/delivery.js'
import { EXAMPLES, podinfoScenes } from './scenes/examples.js'
import { FAILURES } from './scenes/failures.js'
import { FINDINGS } from './scenes/findings.js'
import { WEEK } from './scenes/week.js'

const SHORT = [...Object.keys(BASICS), 'preview']

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    short: { type: 'boolean' },
    record: { type: 'boolean' },
    podinfo: { type: 'string' },
    parallel: { type: 'string', default: '16' },
  },
})

/** Each group gets a cluster of its own. */
const groups: Scenes[] = values.record
  ? [{ ...KUSTOMIZATIONS, ...SOURCES, ...RELEASES, ...CLAIMS, ...ERRORS }, RESTARTS].map(
      recordingScenes,
    )
  : [
      {
        ...WEEK,
        ...EXAMPLES,
        ...(values.podinfo && podinfoScenes(values.podinfo)),
        ...FAILURES,
        ...BASICS,
        ...DATA,
        ...DELIVERY,
        ...FINDINGS,
      },
    ]
const wanted = values.short ? SHORT : positionals
const names = groups.flatMap(Object.keys)
const unknown = wanted.find((start) => !names.some((name) => name.startsWith(start)))
if (unknown) throw new Error(`There is no scene '${unknown}', only: ${names.join(', ')}.`)

if (values.short && findControllerSets().length === 0) {
  console.log(`Skipped on real Flux: ${SHORT.join(', ')}. ${NO_CONTROLLERS}`)
} else {
  for (const scenes of groups) {
    const chosen = Object.entries(scenes).filter(
      ([name]) => wanted.length === 0 || wanted.some((start) => name.startsWith(start)),
    )
    if (chosen.length > 0) {
      await playScenes(Object.fromEntries(chosen), { parallel: Number(values.parallel) })
    }
  }
}
