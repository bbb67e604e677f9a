// Loaded before a test or a step. Manifests name hosts such as ghcr.io, and the action would fetch
// from them, so this process can neither look up nor reach any address but loopback.
import dns from 'node:dns'
import { Socket } from 'node:net'
import process from 'node:process'

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/
const PATCHED = Symbol.for('loopback-only')
const refusal = (host) =>
  Object.assign(new Error(`${host} is outside loopback.`), { code: 'ENOTFOUND' })

if (!Socket[PATCHED]) {
  Socket[PATCHED] = true
  const { lookup } = dns.promises
  dns.promises.lookup = (host, options) =>
    LOOPBACK.test(host) ? lookup(host, options) : Promise.reject(refusal(host))

  const { connect } = Socket.prototype
  Socket.prototype.connect = function (...args) {
    const [first, second] = args.flat()
    const host = first?.path ? undefined : (first?.host ?? second)
    if (typeof host !== 'string' || LOOPBACK.test(host)) return connect.apply(this, args)
    process.nextTick(() => this.destroy(refusal(host)))
    return Object.assign(this, { connecting: true })
  }
}
