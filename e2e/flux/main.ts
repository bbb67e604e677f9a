// Plays scenes on real Flux: `npm run flux -- [--short] [--podinfo <clone>] [start of a name]...`
import { parseArgs } from 'node:util'
import { findControllerSets } from './cluster/controllers.js'
import { NO_CONTROLLERS, playScenes, type Scenes } from './play.js'
import { BASICS } from './scenes/basics.js'
import { EXAMPLES, podinfoScenes } from './scenes/examples.js'

const SHORT = [...Object.keys(BASICS), 'preview']

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { short: { type: 'boolean' }, podinfo: { type: 'string' } },
})
const all: Scenes = { ...BASICS, ...EXAMPLES, ...(values.podinfo && podinfoScenes(values.podinfo)) }
const wanted = values.short ? SHORT : positionals
const names = Object.keys(all)
const unknown = wanted.find((start) => !names.some((name) => name.startsWith(start)))
if (unknown) throw new Error(`There is no scene '${unknown}', only: ${names.join(', ')}.`)
const chosen = Object.entries(all).filter(
  ([name]) => wanted.length === 0 || wanted.some((start) => name.startsWith(start)),
)

if (values.short && findControllerSets().length === 0) {
  console.log(`Skipped on real Flux: ${SHORT.join(', ')}. ${NO_CONTROLLERS}`)
} else {
  await playScenes(Object.fromEntries(chosen))
}
