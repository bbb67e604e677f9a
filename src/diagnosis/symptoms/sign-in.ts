import { input } from '../../core/wording.js'
import type { Symptom } from './symptom.js'

export const SIGN_IN: readonly Symptom[] = [
  {
    title: 'No federated credential matches',
    signs: ['AADSTS70021', 'AADSTS70025', 'No matching federated identity record'],
    cause: "The identity has no federated credential with this run's issuer, subject and audience.",
    remedy:
      'Add one with exactly the subject in the error, which differs for a branch, a pull request and an environment. A new credential can take some minutes to work.',
    tailor: ({ origin }) => {
      const claims = origin?.speaker === 'sign-in' ? origin.claims : undefined
      return (
        claims &&
        `Add one with exactly the issuer \`${claims.issuer}\`, the subject \`${claims.subject}\` and the audience \`${claims.audience}\`. A new one can take some minutes to work.`
      )
    },
  },
  {
    title: 'The login expired',
    signs: ['AADSTS700024'],
    cause: "GitHub's assertion lasts minutes, and the session of `azure/login` cannot renew it.",
    remedy: `Give ${input('client-id')} and ${input('tenant-id')} to this step, with \`id-token: write\`, so that it signs in afresh whenever it needs to.`,
  },
  {
    title: 'Unknown application',
    signs: ['AADSTS700016'],
    cause: 'The tenant has no application with this client id.',
    remedy: `Check ${input('tenant-id')}, and that ${input('client-id')} is the client id and not the object id.`,
  },
  {
    title: 'Unknown tenant',
    signs: ['AADSTS90002:', 'AADSTS900023'],
    cause: 'This cloud has no such tenant.',
    remedy: `Check ${input('tenant-id')} and ${input('cloud')}.`,
  },
  {
    title: 'Wrong or expired client secret',
    signs: ['AADSTS7000215', 'AADSTS7000222'],
    cause: 'Entra does not accept the client secret.',
    remedy: `Give a current secret's value, not its id, as ${input('client-secret')}. Or leave it out and use a federated credential.`,
  },
  {
    title: 'Another sign-in error',
    signs: ['AADSTS'],
    isGeneral: true,
    cause: 'Entra refused the sign-in.',
    remedy: "Look for the AADSTS code and the correlation id in the tenant's sign-in logs.",
  },
]
