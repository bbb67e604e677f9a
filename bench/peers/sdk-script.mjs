// What teams write by hand: a PUT through the Azure SDK, then a loop on complianceState.
import process from 'node:process'
import { setTimeout as sleep } from 'node:timers/promises'
import { SourceControlConfigurationClient } from '@azure/arm-kubernetesconfiguration'
import { ClientSecretCredential } from '@azure/identity'

const { signIn, endpoint, cluster, properties, patienceSeconds } = JSON.parse(process.env.JOB)
const { tenantId, clientId, clientSecret, authorityHost } = signIn
const credential = new ClientSecretCredential(tenantId, clientId, clientSecret, {
  authorityHost,
  disableInstanceDiscovery: true,
})
const client = new SourceControlConfigurationClient(credential, cluster.subscriptionId, {
  endpoint,
})
const target = [
  cluster.resourceGroup,
  'Microsoft.ContainerService',
  'managedClusters',
  cluster.name,
  'shop',
]

let live = await client.fluxConfigurations.beginCreateOrUpdateAndWait(...target, properties)
const giveUpAt = Date.now() + patienceSeconds * 1000
while (live.complianceState !== 'Compliant' && Date.now() < giveUpAt) {
  await sleep(5000)
  live = await client.fluxConfigurations.get(...target)
}
process.exitCode = live.complianceState === 'Compliant' ? 0 : 1
