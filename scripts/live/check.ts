import { Arm } from './arm.js'
import { checkAssumptions } from './assumptions.js'
import { Branch } from './branch.js'
import { cleanUp } from './clean-up.js'
import { type Finding, messageOf, type Outcome } from './findings.js'
import { Scenes } from './scenes.js'
import { createStage, type Surroundings } from './stage.js'

const CLEAN_UP = 'The clean-up removes what the check made'

export async function cleanUpOnly(surroundings: Surroundings): Promise<Finding[]> {
  const stage = createStage(surroundings)
  return [{ claim: CLEAN_UP, ...(await cleanUp(stage, new Arm(stage), new Branch(stage))) }]
}

export async function runLiveCheck(surroundings: Surroundings): Promise<Finding[]> {
  const stage = createStage(surroundings)
  const [arm, branch] = [new Arm(stage), new Branch(stage)]
  const scenes = new Scenes(stage, arm, branch)
  const findings: Finding[] = []
  const hasFailed = (): boolean => findings.some(({ holds }) => holds === false)

  async function play(claim: string, scene: () => Promise<Outcome>, canRun = !hasFailed()) {
    if (canRun) stage.print(`\n== ${claim}`)
    const outcome = canRun
      ? await scene().catch((error: unknown) => ({ holds: false, seen: messageOf(error) }))
      : { seen: 'An earlier step failed.' }
    findings.push({ claim, ...outcome })
  }

  // A re-run has the same name as its first attempt, whose runner may have been lost.
  await play('The cluster can be reached, with nothing left of an earlier attempt', () =>
    cleanUp(stage, arm, branch),
  )
  await play('A first deployment is ready at its commit', () => scenes.create())
  const isCreated = !hasFailed()
  await play('A repeat writes nothing', () => scenes.repeat())
  await play('A new variable is waited for', () => scenes.newVariable())
  await play('A broken commit is red, with its cause', () => scenes.brokenCommit())
  await play('The fix is ready', () => scenes.fix())
  await play('A preview comes and goes with its pull request', () => scenes.preview())
  // These matter most when a scene has failed, since they may say why.
  if (isCreated) findings.push(...(await checkAssumptions(stage, arm)))
  await play('A delete removes the configuration', () => scenes.delete(), isCreated)
  await play(CLEAN_UP, () => cleanUp(stage, arm, branch), true)
  return findings
}
