# yaml-language-server: $schema=../../schema/config.schema.json
# Sources other than Git: a signed OCI artifact, a blob container and an S3 bucket.
# Inputs: `variables` with DIGEST, IDENTITY_CLIENT_ID and S3_ACCESS_KEY, and `secrets` with S3_SECRET_KEY.
fluxConfigurations:
  shop:
    ociRepository:
      url: oci://contoso.azurecr.io/manifests/shop
      repositoryRef:
        digest: ${vars.DIGEST}
      useWorkloadIdentity: true
      verify:
        provider: cosign
        matchOidcIdentity:
          - issuer: ^https://token\.actions\.githubusercontent\.com$
            subject: ^https://github\.com/contoso/shop/
    kustomizations:
      app: { prune: true }

  policies:
    azureBlob:
      url: https://contoso.blob.core.windows.net
      containerName: policies
      managedIdentity:
        clientId: ${vars.IDENTITY_CLIENT_ID}
    kustomizations:
      all: { prune: true }

  dashboards:
    bucket:
      url: https://s3.contoso.example
      bucketName: dashboards
      accessKey: ${vars.S3_ACCESS_KEY}
    configurationProtectedSettings:
      bucketSecretKey: ${secrets.S3_SECRET_KEY}
    kustomizations:
      all: { path: ./production, prune: true }
