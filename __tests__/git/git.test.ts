import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { devNull, tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { afterEach, beforeEach, describe, expect, it } from 'vitest'
import { startGitHost, type GitHost } from '../../sandbox/git-host.js'
import { createSources, type Sources } from '../../sandbox/sources/sources.js'
import { machine } from '../../e2e/manifests/machine.js'
import { Secret } from '../../src/core/secret.js'
import { Git, type GitOptions } from '../../src/services/git/git.js'
import { createGitHistory } from '../../src/services/git/history.js'
import type { Snapshot } from '../../src/services/git/snapshot.js'
import { findProgram } from '../../src/services/git/programs.js'

const url = 'https://git.example.test/team/shop'
const remote = { url }
const github = { serverUrl: 'https://github.example.test', token: new Secret('job-token') }

let sources: Sources, host: GitHost, folder: string, now: number
beforeEach(async () => {
  now = 0
  sources = createSources(() => now)
  host = await startGitHost(sources, () => now)
  folder = fs.mkdtempSync(join(tmpdir(), 'git-test-'))
  fs.mkdirSync(join(folder, 'temp'))
})
afterEach(async () => {
  await host.close()
  sources.dispose()
  fs.rmSync(folder, { recursive: true })
})

const open = (options: Partial<GitOptions> = {}) =>
  new Git({ ...machine, tempFolder: join(folder, 'temp'), config: host.config, github, ...options })

function checkOut(...flags: string[]) {
  const workspace = join(folder, 'workspace')
  const from = `file://${sources.git(url).directory}`
  const upload = ['-u', 'git -c uploadpack.allowFilter=true upload-pack']
  execFileSync('git', ['clone', '-q', ...upload, ...flags, from, workspace], {
    env: { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull },
  })
  return workspace
}

const stateOf = (root: string) =>
  fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((path) => `${path} ${fs.lstatSync(join(root, path)).mtimeMs}`)

async function filesOf({ entries, read }: Snapshot) {
  const paths = [...entries].filter(([, { type }]) => type === 'file').map(([path]) => path)
  return Object.fromEntries(await Promise.all(paths.map(async (it) => [it, `${await read(it)}`])))
}

/** Puts a shell script first on PATH, and returns that PATH. */
function pathWith(name: string, script: string) {
  fs.writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  return `${folder}${delimiter}${machine.path}`
}

describe('reading commits', () => {
  it('takes what a shallow checkout has, fetches the rest, and changes nothing', async () => {
    const old = sources.git(url).commit({ files: { 'a/é b.yaml': '1' }, message: 'Start\n\nWhy' })
    const head = sources.git(url).commit({ files: { 'a/é b.yaml': '2' } })
    const workspace = checkOut('--depth=1')
    const before = stateOf(workspace)
    const git = open({ workspace })

    expect(await git.resolveInWorkspace('HEAD')).toBe(head)
    expect((await git.commit(head, remote)).parents).toEqual([old])
    expect(host.requests).toEqual([])
    await expect(git.commit(old)).rejects.toThrow('The checkout does not have the commit')
    const fetched = await git.commit(old, remote)
    expect([fetched.subject, await filesOf(fetched)]).toEqual(['Start', { 'a/é b.yaml': '1' }])
    expect(stateOf(workspace)).toEqual(before)

    await git.dispose()
    expect(fs.readdirSync(join(folder, 'temp'))).toEqual([])
  })

  it('fetches a commit whose files a partial clone lacks, and not into the clone', async () => {
    const head = sources.git(url).commit({ files: { 'deep/a': '1' } })
    const workspace = checkOut('--filter=blob:none', '--no-checkout')
    const before = stateOf(workspace)
    expect(await filesOf(await open({ workspace }).commit(head, remote))).toEqual({ 'deep/a': '1' })
    expect(stateOf(workspace)).toEqual(before)
  })

  it('resolves a ref with no checkout, and says why a commit cannot be had', async () => {
    const head = sources.git(url).commit({ files: { a: '1' } })
    sources.git(url).tag('v1', head, { annotated: true })
    const git = open({ workspace: join(folder, 'none') })
    expect(await git.resolve('refs/tags/v1', remote)).toBe(head)
    expect(await git.resolve('refs/heads/gone', remote)).toBeUndefined()
    await expect(git.commit('1'.repeat(40), remote)).rejects.toThrow(/could not fetch.*not our ref/)
    await expect(git.commit('--help', remote)).rejects.toThrow('not a whole commit ID')
    await expect(git.commit(head, { url: 'ext::sh -c true' })).rejects.toThrow('neither an HTTPS')
    await expect(open({ path: '' }).commit(head, remote)).rejects.toThrow('git is not on PATH')
  })

  it('reads the working tree as it would be committed, and follows no link', async () => {
    const files = { '.gitignore': 'local\n', changed: '1', deleted: '1', 'moved/key': '1' }
    sources.git(url).commit({ files })
    const workspace = checkOut()
    fs.writeFileSync(join(folder, 'key'), 'outside')
    for (const name of ['changed', 'new', 'local']) fs.writeFileSync(join(workspace, name), '2')
    for (const name of ['deleted', 'moved']) fs.rmSync(join(workspace, name), { recursive: true })
    fs.symlinkSync(folder, join(workspace, 'moved'))
    fs.symlinkSync(join(folder, 'key'), join(workspace, 'link'))

    const tree = await open({ workspace }).workingTree()
    expect(await filesOf(tree)).toEqual({ '.gitignore': 'local\n', changed: '2', new: '2' })
    await expect(tree.read('link')).rejects.toThrow('not a file')
  })

  it.each([[[]], [['--filter=blob:none']]])(
    'reads a sparse checkout with CRLF, cloned with %j, as Git would commit it',
    async (flags) => {
      sources.git(url).commit({ files: { top: 'a\nb\n', edited: 'a\n', 'far/file': 'far\n' } })
      const workspace = checkOut('--sparse', ...flags)
      fs.writeFileSync(join(folder, '.gitconfig'), '[core]\nautocrlf = true\n')
      fs.writeFileSync(join(workspace, 'top'), 'a\r\nb\r\n')
      fs.writeFileSync(join(workspace, 'edited'), 'c\r\n')
      const index = fs.readFileSync(join(workspace, '.git/index'))

      const tree = await open({ workspace, userEnv: { HOME: folder } }).workingTree(remote)
      expect(await filesOf(tree)).toEqual({ top: 'a\nb\n', edited: 'c\n', 'far/file': 'far\n' })
      expect(fs.existsSync(join(workspace, 'far'))).toBe(false)
      expect(fs.readFileSync(join(workspace, '.git/index'))).toEqual(index)
    },
  )
})

describe('credentials', () => {
  it("sends a source's own token in a header, and never on a command line", async () => {
    const head = sources.git(url).commit({ files: { a: '1' } })
    sources.git(url).requireCredentials({ password: 'own-token' })
    await expect(open().commit(head, remote)).rejects.toThrow('access was refused')
    expect(host.requests.filter(({ password }) => password)).toEqual([])

    const real = await findProgram('git', machine.path)
    const path = pathWith('git', `GIT_TRACE=${folder}/commands exec ${real} "$@"`)
    await open({ path }).commit(head, { url, httpsUser: 'me', httpsKey: new Secret('own-token') })
    await open({ path }).commit(head, { url: url.replace('//', '//me:own-token@') })
    expect(host.requests.at(-1)).toMatchObject({ user: 'me', password: 'own-token' })
    const commands = fs.readFileSync(join(folder, 'commands'), 'utf8')
    expect(commands).toContain('remote-http')
    expect(commands).not.toMatch(new RegExp(`own-token|${btoa('me:own-token')}`))
  })

  it("reads the job's GitHub with the job's token, also by its SSH address", async () => {
    const repository = sources.git(`${github.serverUrl}/team/shop`)
    const head = repository.commit({ files: { a: '1' } })
    repository.requireCredentials({ password: 'job-token' })
    const overSsh = { url: 'git@github.example.test:team/shop.git' }
    expect((await open().commit(head, overSsh)).id).toBe(head)
  })

  it("follows no redirect, but finds GitLab's address with .git", async () => {
    const head = sources.git(url).commit({ files: { a: '1' } })
    const withToken = { url, httpsKey: new Secret('own-token') }
    host.redirect('git.example.test/team/shop', 'other.example.test/shop')
    expect((await open().commit(head, withToken)).id).toBe(head)
    host.redirect('git.example.test/team/shop.git', 'other.example.test/shop')
    await expect(open().commit(head, withToken)).rejects.toThrow('redirects to another address')
    expect(host.requests.filter(({ address }) => address.startsWith('other'))).toEqual([])
  })

  it('hands ssh the key and the known hosts in private files', async () => {
    const head = sources.git(url).commit({ files: { a: '1' } })
    const record = `{ echo "$@"; ls -l ssh-key; cat ssh-key known-hosts; } > ${folder}/seen`
    const path = pathWith('ssh', `${record}\nexec git upload-pack ${sources.git(url).directory}`)
    const source = { url: 'git@git.example.test:team/shop', sshKnownHosts: 'host key' }
    const git = () => open({ path, config: [] })
    await expect(git().commit(head, source)).rejects.toThrow('has no key for it')
    await git().commit(head, { ...source, sshPrivateKey: new Secret('BEGIN\r\nEND') })
    expect(fs.readFileSync(join(folder, 'seen'), 'utf8')).toMatch(
      /IdentityFile=ssh-key .*StrictHostKeyChecking=yes.*\n-rw-------.*\nBEGIN\nEND\nhost key\n$/,
    )
  })
})

describe('merging a pull request', () => {
  function diverge(theirs: Record<string, string>) {
    const repository = sources.git(url)
    repository.commit({ files: { a: '1\n2\n3\n4\n5\n' } })
    const head = repository.commit({ branch: 'topic', files: theirs })
    return { head, base: repository.commit({ files: { a: 'one\n2\n3\n4\n5\n' } }) }
  }

  it.each([[['--depth=1']], [[]]])('merges both sides in a checkout with %j', async (flags) => {
    const commits = diverge({ a: '1\n2\n3\n4\nfive\n', b: 'new' })
    const workspace = checkOut(...flags)
    const before = stateOf(workspace)
    const merge = await open({ workspace }).merge(commits, remote)
    const files = merge.outcome === 'merged' && (await filesOf(merge.snapshot))
    expect(files).toEqual({ a: 'one\n2\n3\n4\nfive\n', b: 'new' })
    expect(host.requests.length > 0).toBe(flags.length > 0)
    expect(stateOf(workspace)).toEqual(before)
  })

  it("uses GitHub's merge only if it is of these commits, and names what conflicts", async () => {
    const { base, head } = diverge({ a: 'uno\n2\n3\n4\n5\n' })
    const merged = (from: string) =>
      sources.git(url).commit({ branch: `merge-${from}`, from, merge: head, files: {} })
    const [current, stale] = [merged(base), merged(merged(base))]
    expect(await open().merge({ base, head, mergeCommit: current }, remote)).toMatchObject({
      snapshot: { id: current },
    })
    expect(await open().merge({ base, head, mergeCommit: stale }, remote)).toEqual({
      outcome: 'conflict',
      paths: ['a'],
    })
  })
})

it('answers questions of history for any host, and sees a later push', async () => {
  const repository = sources.git(url)
  const [first, , third] = ['1', '2', '3'].map((a) => repository.commit({ files: { a } }))
  const side = repository.commit({ branch: 'side', from: first, files: { b: '1' } })
  const clock = { ...machine.clock, now: () => now }
  const history = createGitHistory(open(), clock, [remote])
  const name = history.repositoryAt('git@git.example.test:team/shop.git')!

  expect(history.repositoryAt('https://git.example.test/team/other')).toBeUndefined()
  expect(await history.contains(name, 'refs/heads/main', first!)).toBe(true)
  expect(await history.contains(name, third!, side)).toBe(false)
  expect(await history.contains(name, third!, '1'.repeat(40))).toBe(false)
  expect(await history.resolve(name, side.slice(0, 8))).toBe(side)
  expect(await history.commitsBehind(name, 'refs/heads/main', first!)).toBe(2)

  const pushed = repository.commit({ files: { a: '4' } })
  expect(await history.resolve(name, 'refs/heads/main')).toBe(third)
  now += 30_000
  expect(await history.contains(name, pushed, third!)).toBe(true)
  repository.outage()
  now += 30_000
  await expect(history.resolve(name, 'refs/heads/main')).rejects.toThrow('503')
})
