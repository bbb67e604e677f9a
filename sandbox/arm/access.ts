import { gatewayRefusal } from './call.js'

/** The caller's role, and which resource providers a subscription has not registered. */
export class Access {
  private readonly denials = new Set<{ actions: RegExp; scope: string }>()
  private readonly unregistered = new Set<string>()

  deny(pattern: string, scope: string): () => void {
    const source = pattern.replaceAll('.', '\\.').replaceAll('*', '.*')
    const denial = { actions: new RegExp(`^${source}$`, 'i'), scope: `${scope}/`.toLowerCase() }
    this.denials.add(denial)
    return () => void this.denials.delete(denial)
  }

  allows(action: string, id: string): boolean {
    for (const { actions, scope } of this.denials) {
      if (actions.test(action) && `${id}/`.toLowerCase().startsWith(scope)) return false
    }
    return true
  }

  requireRole(action: string, id: string): void {
    if (this.allows(action, id)) return
    throw gatewayRefusal(
      403,
      'AuthorizationFailed',
      `The client does not have authorization to perform action '${action}' over scope '${id}' or the scope is invalid. ` +
        'If access was recently granted, please refresh your credentials.',
    )
  }

  unregister(subscriptionId: string, provider: string): void {
    this.unregistered.add(`${subscriptionId}/${provider}`.toLowerCase())
  }

  isRegistered(subscriptionId: string, provider: string): boolean {
    return !this.unregistered.has(`${subscriptionId}/${provider}`.toLowerCase())
  }

  requireRegistration(subscriptionId: string, provider: string): void {
    if (this.isRegistered(subscriptionId, provider)) return
    throw gatewayRefusal(
      409,
      'MissingSubscriptionRegistration',
      `The subscription is not registered to use namespace '${provider}'. See https://aka.ms/rps-not-found for how to register subscriptions.`,
    )
  }
}
