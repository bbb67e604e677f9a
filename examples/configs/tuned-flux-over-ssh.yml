# yaml-language-server: $schema=../../schema/config.schema.json
# Flux itself, pinned and tuned, with a repository that is read over SSH.
# Inputs: `secrets` with DEPLOY_KEY, and `variables` with KNOWN_HOSTS (from ssh-keyscan).
extensions:
  flux:
    extensionType: microsoft.flux
    version: 1.24.1
    releaseTrain: Stable
    configurationSettings:
      image-automation-controller.enabled: true
      image-reflector-controller.enabled: true
      kustomize-controller.concurrent: 6

fluxConfigurations:
  tenants:
    gitRepository:
      url: ssh://git@github.com/contoso/tenants
      repositoryRef: { semver: '>=1.0.0 <2.0.0' }
      sshKnownHosts: ${vars.KNOWN_HOSTS}
    configurationProtectedSettings:
      sshPrivateKey: ${secrets.DEPLOY_KEY}
    kustomizations:
      all: { path: ./tenants, prune: true }
