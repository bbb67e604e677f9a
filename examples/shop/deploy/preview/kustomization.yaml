apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# Azure's kustomizations have no target namespace, so the overlay must name it.
namespace: ${PREVIEW_NAMESPACE}
resources:
  - ../base
patches:
  - target:
      kind: Ingress
    patch: |
      - op: replace
        path: /spec/rules/0/host
        value: ${PREVIEW_HOST}
  - target:
      kind: Deployment
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env
        value:
          - name: BANNER
            value: Preview of pull request ${PR_NUMBER}
