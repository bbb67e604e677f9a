import { availableParallelism, cpus, type } from 'node:os'
import { enterLoopbackNamespace } from '../e2e/isolation.js'

// The last two load an Azure SDK, which would change the order of a fleet's reads in this process.
// So each is loaded only when its turn comes.
const BENCHES: Record<string, () => Promise<void>> = {
  peers: async () => (await import('./peers.js')).benchPeers(),
  check: async () => (await import('./check.js')).benchCheck(),
  fleet: async () => (await import('./fleet.js')).benchFleet(),
  sweep: async () => (await import('./sweep.js')).benchSweep(),
  status: async () => (await import('./fleet.js')).benchStatus(),
  throttling: async () => (await import('./throttling.js')).benchThrottling(),
  verdicts: async () => (await import('./verdicts.js')).benchVerdicts(),
  delays: async () => (await import('./delays.js')).benchDelays(),
}

const wanted = process.argv.slice(2)
if (!wanted.every((name) => Object.hasOwn(BENCHES, name))) {
  console.error(`Usage: npm run bench [${Object.keys(BENCHES).join('|')}]`)
  process.exit(2)
}

enterLoopbackNamespace()
console.log(`${type()}, ${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.version}`)
for (const [name, bench] of Object.entries(BENCHES)) {
  if (wanted.length === 0 || wanted.includes(name)) await bench()
}
