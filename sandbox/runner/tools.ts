import { delimiter, dirname } from 'node:path'
import type { GitHost } from '../git-host.js'
import { findProgram } from '../programs.js'

/** The variables that give a step git, kustomize and helm. Its git reaches `host` alone. */
export function toolVariables({ config }: Pick<GitHost, 'config'>): Record<string, string> {
  const folders = (['kustomize', 'helm'] as const).flatMap((name) => findProgram(name) ?? [])
  return {
    PATH: [...folders.map((file) => dirname(file)), process.env.PATH].join(delimiter),
    GIT_CONFIG_COUNT: String(config.length),
    ...Object.fromEntries(
      config.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  }
}
