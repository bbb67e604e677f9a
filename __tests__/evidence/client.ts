import { createArm } from '../../sandbox/arm/arm.js'
import { VirtualClock } from '../../sandbox/clock.js'
import { createSources } from '../../sandbox/sources/sources.js'

export const ORIGIN = 'https://arm.sandbox.invalid'
export const TOKEN = 'valid-token'

/** The sandbox's ARM alone, with a bare client. */
export function createBareArm(switches = {}) {
  const clock = new VirtualClock(Date.parse('2026-03-02T08:00:00Z'))
  const sources = createSources(clock.now)
  const isValidToken = (token: string) => token === TOKEN
  const arm = createArm({ now: clock.now, sources, isValidToken, switches })

  async function send(method: string, url: string, body?: unknown, token = TOKEN) {
    const response = await arm.app.fetch(
      new Request(new URL(url, ORIGIN), {
        method,
        headers: { authorization: `Bearer ${token}` },
        body: body ? JSON.stringify(body) : null,
      }),
    )
    const text = await response.text()
    const headers = Object.fromEntries(response.headers)
    return { status: response.status, headers, body: text ? JSON.parse(text) : null }
  }

  return { arm, clock, sources, send }
}
