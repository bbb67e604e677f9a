import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, it, onTestFinished } from 'vitest'

const SCRIPT = fileURLToPath(new URL('../.ci/tag', import.meta.url))

/** A clone whose origin is a folder beside it. */
function createProject() {
  const folder = mkdtempSync(join(tmpdir(), 'release-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: '1' }
  const options = { cwd: join(folder, 'clone'), env, encoding: 'utf8', stdio: 'pipe' } as const
  const git = (...words: string[]) => execFileSync('git', words, options).trim()
  execFileSync('git', ['init', '--bare', 'origin'], { ...options, cwd: folder })
  execFileSync('git', ['clone', 'origin', 'clone'], { ...options, cwd: folder })
  git('config', 'user.name', 'Test')
  git('config', 'user.email', 'test@example.com')
  return {
    git,
    commit(version: string) {
      writeFileSync(join(options.cwd, 'package.json'), JSON.stringify({ version }))
      git('add', '.')
      git('commit', '--allow-empty', '--message', version)
      return git('rev-parse', 'HEAD')
    },
    release: () => spawnSync('bash', [SCRIPT], options),
    tags() {
      const lines = git('ls-remote', '--tags', 'origin').matchAll(/(\w+)\trefs\/tags\/(.+)/g)
      return Object.fromEntries([...lines].map(([, commit, tag]) => [tag, commit]))
    },
  }
}

describe.skipIf(process.platform === 'win32')('a release', () => {
  it('tags its version and moves the major tag, and can be run again', () => {
    const { commit, release, tags } = createProject()
    const first = commit('1.0.0')
    expect(release()).toMatchObject({ status: 0, stdout: 'v1.0.0\n' })
    const second = commit('1.1.0')
    expect([release().status, release().status]).toEqual([0, 0])
    expect(tags()).toEqual({ v1: second, 'v1.0.0': first, 'v1.1.0': second })
  })

  it.each([
    ['1.1.0', 'HEAD', 'v1.1.0 is released already'],
    ['1.2.0-beta', 'HEAD', 'is not vMAJOR.MINOR.PATCH'],
    ['1.0.1', 'HEAD~', 'v1 would move back'],
  ])('of %s on top of %s is refused, and moves no tag', (version, parent, message) => {
    const { git, commit, release, tags } = createProject()
    commit('1.0.0')
    const released = commit('1.1.0')
    release()
    git('checkout', '--detach', parent)
    commit(version)
    expect(release()).toMatchObject({ status: 1, stderr: expect.stringContaining(message) })
    expect(tags()).toEqual({ v1: released, 'v1.1.0': released })
  })
})
