import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { benchLongWaits } from './long-waits.js'
import { benchSpeed } from './speed.js'
import { openStage } from './stage.js'
import { openTerraform } from './terraform.js'
import { action, sdkScript } from './tools.js'
import { benchVerdicts } from './verdicts.js'

function bundleMegabytes(): number {
  const entries = readdirSync(new URL('../dist', import.meta.url), {
    recursive: true,
    withFileTypes: true,
  })
  const sizes = entries
    .filter((entry) => entry.isFile())
    .map((entry) => statSync(join(entry.parentPath, entry.name)).size)
  return sizes.reduce((sum, size) => sum + size, 0) / 1e6
}

/** The bundled action beside Terraform and an Azure SDK script, on one sandbox. */
export async function benchPeers(): Promise<void> {
  console.log(`\ndist/ is ${bundleMegabytes().toFixed(2)} MB.`)
  const stage = await openStage()
  try {
    const tools = [action(stage), sdkScript(stage)]
    const terraform = await openTerraform(stage)
    if (typeof terraform === 'string') console.log(`Terraform: not run, because ${terraform}.`)
    else tools.push(terraform)
    await benchSpeed(stage, tools)
    await benchVerdicts(stage, tools)
  } finally {
    await stage.close()
  }
  await benchLongWaits()
}
