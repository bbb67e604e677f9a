# The manual is docs/environments.md.
environments:
  staging:
    cluster-id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop-test
    client-id: 11111111-1111-1111-1111-111111111111
    tenant-id: contoso.onmicrosoft.com
  production:
    cluster-id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop/providers/Microsoft.ContainerService/managedClusters/shop-prod
    client-id: 22222222-2222-2222-2222-222222222222
    tenant-id: contoso.onmicrosoft.com

fluxConfigurations:
  shop:
    scope: namespace
    path: ./deploy/${environment.name}
    prune: true
    substitute:
      IMAGE_REPOSITORY: ghcr.io/contoso/shop
