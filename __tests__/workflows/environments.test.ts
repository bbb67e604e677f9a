import { describe, expect, it } from 'vitest'
import { call } from './evaluate.js'

const PRODUCTION = { environment: 'production' }

describe('a call that names only its environment', () => {
  it('takes turns with the writes to that environment, and with no others', () => {
    const deploy = call('deploy', { ...PRODUCTION, from: 'staging' }).group()
    expect(call('operate', { ...PRODUCTION, command: 'rollback', name: 'shop' }).group()).toBe(
      deploy,
    )
    expect(call('deploy', { environment: 'staging' }).group()).not.toBe(deploy)
  })

  it('checks out the config, which a call that describes everything does not', () => {
    const own = { ...PRODUCTION, 'cluster-id': 'id' }
    const calls = [
      call('deploy', PRODUCTION),
      call('operate', PRODUCTION),
      call('deploy', own),
      call('deploy', { ...own, name: 'shop' }),
      call('operate', own),
    ]
    expect(calls.map((each) => each.checksOut())).toEqual([true, true, true, false, false])
  })

  it("gives each field of operate.yml's form to the commands that take it", () => {
    const form = { ...PRODUCTION, commit: 'abcdef0', reason: 'Wrong prices' }
    const given = ['history', 'suspend', 'resume', 'rollback'].map((command) => {
      const { environment, commit, reason } = call('operate', { ...form, command }).inputs()
      return [environment, commit, reason].join()
    })
    expect(given).toEqual([
      'production,,',
      'production,,Wrong prices',
      'production,abcdef0,',
      'production,abcdef0,Wrong prices',
    ])
  })
})
