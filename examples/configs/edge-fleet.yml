# yaml-language-server: $schema=../../schema/config.schema.json
# One file for a fleet of Arc clusters. Each takes the overlay of its `ring` tag, and learns its own name.
# Inputs: `cluster-tags` or `clusters`.
fluxConfigurations:
  store:
    scope: cluster
    reconciliationWaitDuration: 30m
    kustomizations:
      base: { path: ./stores/base, prune: true }
      apps:
        path: ./stores/rings/${cluster.tags.ring}
        prune: true
        dependsOn: [base]
        retryIntervalInSeconds: 1m
        postBuild:
          substitute:
            STORE: ${cluster.name}
            REGION: ${cluster.location}
          substituteFrom:
            - { kind: ConfigMap, name: store-overrides, optional: true }
