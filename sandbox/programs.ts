import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export type Program =
  'kustomize' | 'flux' | 'helm' | 'kubectl' | 'kube-apiserver' | 'kube-controller-manager' | 'etcd'

const ROOT = fileURLToPath(new URL('..', import.meta.url))
const TOOLS = join(ROOT, '.tools', 'env')

function packagesOf(programs: Program[]): string[] {
  return readFileSync(join(ROOT, '.ci', 'programs'), 'utf8')
    .split(/\r?\n/)
    .map((line) => line.split(' '))
    .filter(([name]) => programs.some((program) => program === name))
    .flatMap(([, ...packages]) => packages)
}

/** Looks in `.tools/` first, which has the versions that CI runs, and then on PATH. */
export function findProgram(name: Program | 'actionlint' | 'micromamba'): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name
  return [join(TOOLS, 'bin'), ...(process.env.PATH ?? '').split(delimiter)]
    .filter(Boolean)
    .map((folder) => join(folder, file))
    .find(existsSync)
}

export function howToGet(programs: Program[]): string {
  return (
    `Put ${programs.join(' and ')} on PATH. Or install micromamba, with which \`npm test\` and ` +
    `\`npm run demo\` get ${packagesOf(programs).join(' and ')} from conda-forge into .tools/.`
  )
}

export function requireProgram(name: Program): string {
  const path = findProgram(name)
  if (!path) throw new Error(`This needs ${name}. ${howToGet([name])}`)
  return path
}

/**
 * Installs those that are missing, if micromamba is there, and returns those that still are.
 * Where `REQUIRE_PROGRAMS` is set, as in CI, a missing one is an error, so that nothing is skipped.
 */
export function provide(programs: Program[]): Program[] {
  const missing = (): Program[] => programs.filter((name) => !findProgram(name))
  const micromamba = findProgram('micromamba')
  if (micromamba && missing().length > 0) {
    const packages = packagesOf(missing())
    console.log(`Installing ${packages.join(' and ')} from conda-forge into .tools/.`)
    const command = existsSync(join(TOOLS, 'conda-meta')) ? 'install' : 'create'
    const options = ['-y', '-q', '-p', TOOLS, '--override-channels', '-c', 'conda-forge']
    spawnSync(micromamba, [command, ...options, ...packages], { stdio: 'inherit' })
  }
  if (process.env.REQUIRE_PROGRAMS) programs.forEach(requireProgram)
  return missing()
}
