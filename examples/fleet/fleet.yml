fluxConfigurations:
  till:
    scope: namespace
    kustomizations:
      app:
        path: ./deploy/store
        prune: true
        postBuild:
          substitute:
            STORE: ${cluster.name}
