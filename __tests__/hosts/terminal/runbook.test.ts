import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { stringify } from 'yaml'
import { FILES, tagOf } from '../../releases/support.js'
import { APP_PATH } from '../../support/world.js'
import { createLaptop } from './support.js'

it.each(['an environment', 'a cluster'])('runs the runbook in order, on %s', async (target) => {
  const { world, clone, write, type } = await createLaptop({ files: FILES })
  for (const tag of ['2.3.0', '2.4.0']) {
    world.push({ VERSION: tag })
    await world.run({ name: 'shop', path: APP_PATH, substitute: `TAG=${tag}` })
  }
  const fix = world.push({ VERSION: '2.4.1' })
  await clone()
  const environments = { production: { 'cluster-id': world.cluster.id } }
  const config = stringify({ environments, fluxConfigurations: { shop: {} } })
  if (target === 'an environment') write('azure-gitops.yml', config)
  const env = { GH_TOKEN: world.github.token, GITHUB_API_URL: world.sandbox.origins.github }

  const page = readFileSync('docs/runbook.md', 'utf8')
  const flags = /`(--cluster-id .+?)`/.exec(page)![1]!.replace('"$CLUSTER_ID"', world.cluster.id)
  const tags = []
  for (const written of page.match(/(?<=^azure-gitops ).+/gm)!) {
    const line =
      target === 'a cluster'
        ? `${written.replace(' --environment production', '')} ${flags}`
        : written
    const words = line.replace('1a2b3c4', fix.slice(0, 7)).match(/(?<=').+(?=')|[^\s']+/g)!
    const args = [...words, '--arm-endpoint', world.sandbox.origins.arm]
    const { exitCode, shown } = await type(args, { env })
    expect(exitCode, `${line}\n${shown}`).toBe(0)
    tags.push(tagOf(world))
  }
  expect(tags).toEqual(['2.4.0', '2.4.0', '2.3.0', '2.4.1'])
})
