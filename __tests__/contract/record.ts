// Records additions to the public contract: `npx tsx __tests__/contract/record.ts`.
// It never drops a line. To break the contract, delete the line by hand and raise the major version.
import { writeFileSync } from 'node:fs'
import { currentFacts, RECORD, recordedFacts } from './facts.js'

const recorded = recordedFacts()
const all = [...new Set([...recorded, ...(await currentFacts())])].sort()
writeFileSync(RECORD, `${all.join('\n')}\n`)
console.log(`Added ${all.length - recorded.length} facts, making ${all.length}.`)
