import { accepted, Arm } from './arm.js'
import { checkAssumptions } from './assumptions.js'
import { Branch } from './branch.js'
import { cleanUp } from './clean-up.js'
import { type Finding, messageOf, type Outcome } from './findings.js'
import { Foundations } from './foundations.js'
import { checkIdentity, judgeRole } from './role.js'
import { Scenes } from './scenes.js'
import { createStage, type Surroundings } from './stage.js'

const CLEAN_UP = 'The clean-up removes what the check made'

export async function cleanUpOnly(surroundings: Surroundings): Promise<Finding[]> {
  const stage = createStage(surroundings)
  return [{ claim: CLEAN_UP, ...(await cleanUp(stage, new Arm(stage), new Branch(stage))) }]
}

/** `isShort` stops after what everything else rests on. */
export async function runLiveCheck(
  surroundings: Surroundings,
  isShort = false,
): Promise<Finding[]> {
  const stage = createStage(surroundings)
  const [arm, branch] = [new Arm(stage), new Branch(stage)]
  const foundations = new Foundations(stage, arm, branch)
  const scenes = new Scenes(stage, arm, branch)
  const findings: Finding[] = []

  /** Gives whether the step ran to its end, so that the next can build on it. */
  async function play(
    canRun: boolean,
    claim: string,
    step: () => Promise<Outcome>,
  ): Promise<boolean> {
    if (!canRun) {
      findings.push({ claim, seen: 'An earlier step failed.' })
      return false
    }
    stage.print(`\n== ${claim}`)
    try {
      findings.push({ claim, ...(await step()) })
      return true
    } catch (error) {
      findings.push({ claim, holds: false, seen: messageOf(error) })
      return false
    }
  }

  async function playScenes(canStart: boolean): Promise<void> {
    const isCreated = await play(canStart, 'A first deployment is ready at its commit', () =>
      scenes.create(),
    )
    let isWell = await play(isCreated, 'A repeat writes nothing', () => scenes.repeat())
    isWell = await play(isWell, 'A new variable is waited for', () => scenes.newVariable())
    isWell = await play(isWell, 'A broken commit is red, with its cause', () =>
      scenes.brokenCommit(),
    )
    isWell = await play(isWell, 'The fix is ready', () => scenes.fix())
    await play(isWell, 'A Helm preview comes and goes with its pull request', () =>
      scenes.preview(),
    )
    await play(isWell, 'substituteFrom reads the protected settings', () => scenes.secretVariable())
    // These matter most when a scene has failed, since they may say why.
    if (isCreated) findings.push(...(await checkAssumptions(stage, arm)))
    await play(isCreated, 'A delete removes the configuration', () => scenes.delete())
  }

  const identity = await checkIdentity(arm).catch((error: unknown) => ({ seen: messageOf(error) }))
  stage.print(`The role: ${identity.seen.replace(/\s+/g, ' ')}`)
  // A re-run has the same name as its first attempt, whose runner may have been lost.
  const isClean = await play(
    true,
    'The cluster can be reached, with nothing left of an earlier attempt',
    async () => {
      accepted(await arm.readCluster('', '2024-01-01'))
      const outcome = await cleanUp(stage, arm, branch)
      if (!outcome.holds) throw new Error(outcome.seen)
      await branch.create()
      return outcome
    },
  )
  const hasFlux = await play(isClean, 'Flux is installed', () => scenes.installFlux())
  const isRunning = await play(
    hasFlux,
    'A branch is accepted beside a commit, and the commit wins',
    () => foundations.branchBesideCommit(),
  )
  await play(isRunning, 'A timeout that moves by a second makes Flux run again', () =>
    foundations.nudge(),
  )
  await play(isRunning, 'The stamps of routine runs reach ARM', () => foundations.routineStamps())
  if (!isShort) await playScenes(isRunning)
  await play(true, CLEAN_UP, () => cleanUp(stage, arm, branch))
  return [judgeRole(identity, findings, isRunning), ...findings]
}
