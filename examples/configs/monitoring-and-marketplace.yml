# yaml-language-server: $schema=../../schema/config.schema.json
# Container Insights on an Arc cluster, and an offer from the marketplace.
# az adds settings and creates resources of its own for Container Insights. The action sends only what is here.
# Inputs: `variables` with WORKSPACE_RESOURCE_ID, and `secrets` with WORKSPACE_ID and WORKSPACE_KEY.
extensions:
  azuremonitor-containers:
    extensionType: Microsoft.AzureMonitor.Containers
    scope: { cluster: { releaseNamespace: kube-system } }
    configurationSettings:
      logAnalyticsWorkspaceResourceID: ${vars.WORKSPACE_RESOURCE_ID}
      amalogs.domain: opinsights.azure.com
      amalogs.useAADAuth: true
    configurationProtectedSettings:
      amalogs.secret.wsid: ${secrets.WORKSPACE_ID}
      amalogs.secret.key: ${secrets.WORKSPACE_KEY}

  clickhouse:
    extensionType: Bitnami.ClickHouseMain
    scope: { namespace: { targetNamespace: clickhouse } }
    plan: { publisher: bitnami, product: clickhouse-cnab, name: main }
