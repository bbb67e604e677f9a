# yaml-language-server: $schema=../../schema/config.schema.json
# A platform repository with infrastructure before apps, then this repository's own app.
# Inputs: `secrets: PLATFORM_PAT=…` and `variables: IMAGE_TAG=…`.
extensions:
  dapr:
    extensionType: Microsoft.Dapr
    scope: { cluster: { releaseNamespace: dapr-system } }
    configurationSettings:
      global.ha.enabled: true

fluxConfigurations:
  platform:
    namespace: cluster-config
    scope: cluster
    gitRepository:
      url: https://github.com/contoso/platform
      repositoryRef: { branch: main }
      httpsUser: git
    configurationProtectedSettings:
      httpsKey: ${secrets.PLATFORM_PAT}
    kustomizations:
      infra: { path: ./infrastructure, prune: true, timeoutInSeconds: 10m }
      apps: { path: ./apps/staging, prune: true, dependsOn: [infra] }

  # With no source, it is this repository, pinned to the run's commit.
  shop:
    dependsOn: [platform]
    kustomizations:
      app:
        path: ./deploy
        prune: true
        postBuild:
          substitute:
            IMAGE_TAG: ${vars.IMAGE_TAG}
