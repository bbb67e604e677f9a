// Runs the examples' workflows under act, through the reusable ones, against the sandbox.
// `tsx e2e/workflows/main.ts rings` runs one story.
import { enterLoopbackNamespace, hasOnlyLoopback } from '../isolation.js'
import { events } from './events.js'
import { rings } from './fleet.js'
import { night } from './night.js'
import { plans } from './plans.js'
import { previews, releases } from './shop.js'
import { openStage } from './stage.js'
import { week } from './week.js'

const STORIES = [
  { story: previews, example: 'shop' },
  { story: releases, example: 'shop' },
  { story: plans, example: 'shop' },
  { story: events, example: 'shop' },
  { story: week, example: 'shop' },
  { story: night, example: 'shop' },
  { story: rings, example: 'fleet' },
]

enterLoopbackNamespace()
if (!hasOnlyLoopback()) {
  throw new Error('act needs a network that has only loopback, and `unshare` could not make one.')
}
const wanted = process.argv[2]
const chosen = STORIES.filter(({ story }) => !wanted || story.name === wanted)
if (chosen.length === 0) {
  throw new Error(`The stories are ${STORIES.map(({ story }) => story.name).join(', ')}.`)
}

for (const { story, example } of chosen) {
  const stage = await openStage(example)
  try {
    for await (const scene of story(stage)) console.log(`${story.name}: ${scene}`)
  } catch (error) {
    console.error(stage.log, error)
    process.exitCode = 1
  } finally {
    await stage.close()
  }
}
