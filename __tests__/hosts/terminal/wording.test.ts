import { describe, expect, it } from 'vitest'
import { byHost, input, worded } from '../../../src/core/wording.js'
import { TERMINAL_WORDING } from '../../../src/hosts/terminal/wording.js'
import { createLaptop, FOLLOWING } from './support.js'

const MARK = /[\uFDD0-\uFDEF]/

describe('an input in a message', () => {
  it('is a name in a workflow, and a flag in a terminal', () => {
    const text = [
      input('allow-destroy', 'a, b'),
      input('https-key'),
      input('command', 'resume'),
      byHost({ action: 'GitHub', terminal: 'git' }),
    ].join(' ')
    expect(worded(text)).toBe('`allow-destroy: a, b` `https-key` `command: resume` GitHub')
    expect(worded(text, TERMINAL_WORDING)).toBe(
      "`--allow-destroy 'a, b'` `--https-key-file` `azure-gitops resume` git",
    )
  })

  it('leaves no mark behind, wherever the message is cut', () => {
    const text = `Give ${input('commit', 'abc')}.`
    for (let end = 0; end <= text.length; end++) {
      expect(worded(text.slice(0, end))).not.toMatch(MARK)
    }
  })

  it('is never made of outside text', async () => {
    const { run } = await createLaptop()
    await run(['apply', ...FOLLOWING, '--namespace', 'secrets', '--wait-for-reconciliation=false'])
    const moved = await run(['apply', ...FOLLOWING, '--namespace', 'cluster-name', '--json'])
    expect(moved.stdout).toMatch(/secrets[^]*--allow-destroy/)
    expect(moved.shown).not.toMatch(/--secrets|--cluster-name/)
    expect(moved.shown).not.toMatch(MARK)
  })
})

describe('a command line', () => {
  it('lists the flags that the command takes, and refuses the others', async () => {
    const { type } = await createLaptop()
    expect((await type(['apply', '--help'])).stdout).not.toContain('or --namespace')
    const { stdout } = await type(['rollback', '--help'])
    expect(stdout).toMatch(/--commit [^]*--substitute [^]*--allow-destroy [^]*--hold /)
    expect(stdout).not.toMatch(/--(path|google|revision|rollback)/)
    expect((await type(['delete', '--name', 'a', '--kustomizations', 'name=b'])).stderr).toContain(
      '--kustomizations: Has no meaning for azure-gitops delete.',
    )
  })

  it('refuses a flag whose variable was not set', async () => {
    const { type } = await createLaptop()
    expect((await type(['delete', '--only', ''])).stderr).toContain('--only: Is empty.')
  })
})
