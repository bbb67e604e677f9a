name: Azure GitOps
description: Upsert extensions and Flux configurations on AKS and Azure Arc, and wait until the cluster runs the change

branding:
  icon: git-merge
  color: blue

runs:
  using: node24
  main: dist/index.js

# Defaults live in the code, because an input that is left out must keep its live value.
# A comment above an input or output starts a section of docs/reference.md.
inputs:
  # What to do
  command:
    description: >-
      `apply` (the default) upserts and waits. `plan` shows what `apply` would change. `wait` only
      waits. `delete` removes what is named. `preview` deploys or removes a pull request's
      environment. `sweep` removes the previews of closed pull requests. `list` gives the selected
      clusters as a job matrix. `check` builds and compares manifests, with no sign-in. `status`
      shows what runs where, and `history` what ran. `suspend` and `resume` stop and restart Flux.
      `rollback` goes back to the last healthy release, or to `commit`. `export` writes what is live
      as a config file. `auto` plans on a pull request, in a merge queue and on a schedule, and
      applies on any other event.

  # Environments
  environment:
    description: >-
      One of the config's `environments`, which gives the clusters, sign-in ids, fleet options and
      `variables` that the step does not. With no other description of the resources,
      `azure-gitops.yml` is read. It also names the release's record.
  from:
    description: >-
      For `apply` and `plan`, another of the `environments`. The release that it runs is deployed:
      its commit, and the variables that its step gave.

  # Sign-in
  client-id:
    description: >-
      The client id of an application or managed identity. Without `client-secret`, it signs in
      with GitHub OIDC, which needs the permission `id-token: write`. Falls back on
      `AZURE_CLIENT_ID`. With neither, the session that `azure/login` left is used.
  tenant-id:
    description: The Microsoft Entra tenant. Needed with `client-id`. Falls back on `AZURE_TENANT_ID`.
  subscription-id:
    description: >-
      The subscription of `cluster-name`. With `cluster-tags`, a list of the subscriptions to
      search. `*` falls back on `AZURE_SUBSCRIPTION_ID`, and without that searches all in reach.
    default: '*'
  client-secret:
    description: >-
      The application's secret, in place of OIDC. Falls back on `AZURE_CLIENT_SECRET` unless the
      `client-id` input is given.
  audience:
    description: >-
      The audience of GitHub's OIDC token, which must be that of the federated credential. By default
      the cloud's, such as `api://AzureADTokenExchange`.
  cloud:
    description: '`AzureCloud` (the default), `AzureUSGovernment` or `AzureChinaCloud`.'
  arm-endpoint:
    description: The HTTPS address of Azure Resource Manager, in place of the cloud's.
  authority-host:
    description: The HTTPS address of Microsoft Entra, in place of the cloud's. No other authority is contacted.
  github-token:
    description: >-
      For looking up commits and pull requests, and for comments and deployments. It never goes to
      the cluster.
    default: ${{ github.token }}
  google-access-token:
    description: An OAuth access token for Google Cloud. Needed only for `gkeAzureClusters`.
  google-endpoint:
    description: The HTTPS address of Google's API, up to but without `/v1/`. By default the region's own.

  # One cluster
  cluster-id:
    description: The cluster's whole resource id, in place of the four inputs below.
  resource-group:
    description: The cluster's resource group. Also the default for the Arc clusters in a config.
  cluster-name:
    description: The cluster's name.
  cluster-type:
    description: >-
      `managedClusters` or `aks` (the default), `connectedClusters` or `arc`, or
      `provisionedClusters`.
  cluster-rp:
    description: The cluster's resource provider. By default the one that goes with `cluster-type`.

  # A Flux configuration
  name:
    description: >-
      The configuration's name. For `preview`, the service's name, to which `-pr-<number>` is added.
      For `sweep`, it limits the sweep to that service.
  namespace:
    description: >-
      Where Flux's objects go. On create, the configuration's name. A change replaces the
      configuration, which needs `allow-destroy`.
  scope:
    description: >-
      What Flux may change: `cluster` (the default on create) or `namespace` (the default for a
      preview). A change replaces the configuration, which needs `allow-destroy`.
  source-kind:
    description: >-
      `GitRepository` (the default on create), `Bucket`, `AzureBlob` or `OCIRepository`; also `git`,
      `azblob` and `oci`. A source block or an `oci://` URL implies it.
  url:
    description: The source's URL, without credentials. On create, this repository.
  branch:
    description: >-
      The Git branch to follow, or with `commit` the branch that holds it. With no ref at all, a
      configuration of this repository is pinned to this run's commit.
  tag:
    description: The Git or OCI tag to fetch.
  semver:
    description: A range of versions, such as `>=1.2.0 <2.0.0`. The highest tag in it is fetched.
  commit:
    description: >-
      The commit to pin, whole or its first 7 or more digits. It may be older than the live one.
      For `command: rollback`, the commit to go back to. For `command: resume`, the fix to deploy.
  sync-interval:
    description: How often Flux fetches the source. On create, 60s when following a ref and 1h when pinned.
  suspend:
    description: >-
      `true` stops Flux from fetching and applying, and `false` resumes it, along with the step's other
      changes. To change only that, use `command: suspend` or `command: resume`.
  kustomizations:
    description: >-
      The whole set of kustomizations: YAML by name, or az's lines (`name=apps path=./apps
      prune=true`). One that is left out is removed.
  path:
    description: >-
      The folder to apply, in place of `kustomizations`. It edits the one live kustomization, which
      is called `app` on create.
  prune:
    description: Whether that kustomization deletes objects that leave the source. `false` on create.
  substitute:
    description: >-
      postBuild variables to merge into every kustomization, as YAML or `NAME=value` lines. In YAML,
      `null` removes one. With `rollback`, the variables that go back with the commit.
  substitute-secrets:
    description: >-
      postBuild variables that are secret, as YAML or `NAME=value` lines. They travel as protected
      settings, and every kustomization gets the `substituteFrom` that reads them.
  https-user:
    description: The user that goes with `https-key`.
  https-key:
    description: The token or password with which Flux reads a private repository, as plain text. Not the job's own token, which expires.
  ssh-private-key:
    description: The key with which Flux reads the repository over SSH, as PEM text.
  protected-settings:
    description: >-
      Other secrets of the source, such as `bucketSecretKey`, as YAML or `key=value` lines. Give
      plain text: the action encodes it.
  git-repository:
    description: Any field of ARM's `gitRepository`, as YAML, such as `provider`, `sshKnownHosts` or `localAuthRef`.
  bucket:
    description: An S3 bucket as the source. ARM's `bucket`, as YAML.
  azure-blob:
    description: An Azure Blob container as the source. ARM's `azureBlob`, as YAML.
  oci-repository:
    description: An OCI artifact as the source. ARM's `ociRepository`, as YAML.

  # An extension
  extension-name:
    description: >-
      The extension's name. With `extension-type`, one that a cluster has under another name is
      updated. Flux's own extension needs none, since it is installed when it is missing.
  extension-type:
    description: Such as `Microsoft.Dapr`. Needed on create. A change replaces the extension, which needs `allow-destroy`.
  extension-only-if-installed:
    description: '`true` updates the extension where it is installed, and leaves the other clusters out.'
  extension-version:
    description: The version to pin. It turns auto-upgrade off.
  extension-release-train:
    description: Such as `Stable` or `Preview`.
  extension-auto-upgrade:
    description: Whether Azure upgrades minor versions by itself. `true` on create, unless a version is given.
  extension-scope:
    description: '`cluster` or `namespace`. A change replaces the extension, which needs `allow-destroy`.'
  extension-namespace:
    description: The release namespace for scope `cluster`, or the target namespace for scope `namespace`.
  extension-settings:
    description: Flat settings, as YAML or `key=value` lines. Values are sent as typed. In YAML, `null` removes one.
  extension-protected-settings:
    description: Secret settings, as YAML or `key=value` lines. Give all of them or none.
  extension-plan:
    description: A marketplace plan, as YAML or `key=value` lines, with `name`, `publisher` and `product`.
  extension-identity:
    description: '`SystemAssigned` (the default) or `None`. Never sent to AKS.'

  # Many resources
  config:
    description: Any number of extensions, Flux configurations and clusters, as YAML.
  config-file:
    description: The path of a file that holds the same, relative to the workspace.
  variables:
    description: The values of `${vars.NAME}`, as YAML or `NAME=value` lines.
  secrets:
    description: The values of `${secrets.NAME}`, as YAML or `NAME=value` lines. They are masked wherever they are used.
  only:
    description: >-
      The names of the config's resources that this step handles, separated by commas or lines, or
      `*` for all. `delete` refuses an empty value. A dependency that is left out is not waited for.
      `kind/name` tells two kinds apart.
    default: '*'

  # Checking manifests
  check-manifests:
    description: >-
      `true` (the default) builds the commit as Flux would, shows what it changes, and stops before
      the first write if Flux is sure to fail or would delete data. `strict` also fails when something
      could not be checked. `false` turns the check off, and with it the guard on data.
  manifest-hosts:
    description: >-
      Hosts, with a port if needed, from which the check may fetch charts and other sources besides
      public HTTPS ones. Separate them by commas or lines. `none` fetches nothing.
  base:
    description: >-
      For `check`, the commit or ref to compare with. By default the pull request's base, or the
      commit before the push.
  kubernetes-version:
    description: >-
      For `check`, the cluster's version, such as `'1.34'`. It decides which APIs are removed, and
      what a chart renders. Other commands ask Azure.

  # Waiting
  wait-for-reconciliation:
    description: Whether to wait until the cluster runs the change. `true` by default. With `false`, the status is `applied`. A configuration that another depends on, and every wave but the last, is still waited for.
  reconciliation-wait-duration:
    description: >-
      How long to wait for that, such as `20m` or `PT20M`. By default it follows from the intervals
      and timeouts, and is at least 15 minutes.
  revision:
    description: >-
      The commit (7 or more digits) or `sha256:` digest to wait for. By default the pinned one, or
      the one that the branch or tag points to. `any` accepts what the source has fetched.
  wait-for:
    description: Wait only for these kustomizations, each as `name` or `configuration/name`.
  failure-grace:
    description: >-
      How long a failure that a retry may mend can last before the step fails. By default one
      retry and a minute, between 90 seconds and 3 minutes.
  deadline:
    description: The time allowed for all the work on one cluster. By default `60m`, or 10 minutes more than a longer `reconciliation-wait-duration`.
  poll-interval:
    description: The time between two reads of the status. By default it adapts, from 1 to 5 seconds.

  # Safety
  allow-destroy:
    description: >-
      The names of the objects, kustomizations, configurations, extensions or clusters that this run
      may destroy, or `true` for any. Without it, or a line `Allow-Destroy: <name>` in a commit that is
      deployed, such a change stops before the first write.
  force-delete:
    description: '`true` deletes from Azure without waiting for the cluster, which may leave objects behind there.'
  resend-secrets:
    description: >-
      Azure hides secrets, so by default they are sent on each apply. `false` sends them only with
      other changes.
  rollback:
    description: >-
      `true` puts a configuration that fails back as it was, pinned to its last healthy revision.
      The step still fails, as `rolled-back`.
  fail-on-drift:
    description: >-
      With `plan`, `true` fails the step as `drifted` when the live state differs. With `auto`, it is
      `true` by default on a schedule.
  fail-on-unhealthy:
    description: With `status` or `plan`, `true` fails the step when something is failing, or its status is stale.
  hold:
    description: >-
      With `command: rollback`, `true` suspends the configuration once the cluster runs the commit, so
      that no merge undoes it.
  reason:
    description: For `suspend` and `rollback`, why. It is recorded, and shown to whoever is refused.

  # Pull requests
  comment:
    description: >-
      Whether to keep one comment on the pull request up to date. `true` by default for `preview`
      and `sweep`, and `false` for `plan` and `apply`. Needs `pull-requests: write`.
  pull-request:
    description: The pull request's number, for events that name none.
  preview-url:
    description: Where the preview is served, such as `https://pr-${pr.number}.example.com`.
  preview-label:
    description: Only pull requests with this label have a preview. Dependabot's get one only this way.
  max-previews:
    description: >-
      The most pull requests of this repository that have previews on a cluster at once. One more
      ends `skipped`, with a warning and a comment.
  preview-ttl:
    description: '`sweep` also removes the previews that last changed longer ago than this, such as `7d`.'

  # Fleets
  clusters:
    description: The resource ids of up to 10,000 clusters, one a line.
  cluster-tags:
    description: Selects every cluster that has all of these tags, given as YAML or `key=value` lines.
  waves:
    description: >-
      Cumulative sizes, such as `1, 10%, 100%`; the clusters left over are a last wave. With
      `wave-tag`, that tag's values in order. By default one wave.
  wave-tag:
    description: The tag whose value puts a cluster in a wave.
  bake-time:
    description: How long a wave must stay healthy before the next starts. None by default.
  max-parallel:
    description: The most clusters to work on at once. 100 by default.
  max-failures:
    description: How many clusters may fail, as a count or a percentage, before no more are started. 0 by default.
  skip-offline:
    description: '`true` skips clusters that are offline or stopped, where they would otherwise fail.'

outputs:
  # Every run
  status:
    description: >-
      Green: `ready`, `superseded`, `healthy`, `applied`, `planned`, `deleted`, `skipped`,
      `listed`, `checked` or `exported`. Red: `failed`, `timed-out`, `rolled-back`, `drifted` or `cancelled`.
  changed:
    description: '`true` if anything was, or would be, created, updated or deleted.'
  result:
    description: >-
      Versioned JSON with every cluster and resource: its change, status, timings and outputs. It is
      shortened to fit GitHub's limit.
  result-file:
    description: The path of a file that holds that JSON whole.
  manifests:
    description: '`passed`, `failed` or `not-checked`: the worst outcome of all kustomizations. Empty if no check was due.'
  manifests-file:
    description: The path of a file with the rendered YAML, without the values of Secrets.
  export-file:
    description: From `export`, the path of the config file. For a fleet, the folder with one file for each group of equal clusters.

  # The one Flux configuration
  applied-revision:
    description: The bare commit or digest that the cluster runs. Empty unless every kustomization is Ready at that one revision.
  previous-revision:
    description: The bare commit or digest that it ran before.
  source-synced-commit-id:
    description: What the source has fetched, in Azure's spelling. It need not be applied.
  compliance-state:
    description: Azure's `complianceState`, which may describe an earlier commit.
  provisioning-state:
    description: Azure's `provisioningState`.
  repository-public-key:
    description: The public half of the SSH key, to add as a deploy key. It is set even when the wait fails.
  configuration-id:
    description: The configuration's resource id.
  error-message:
    description: Azure's `errorMessage`, or else why the configuration failed.

  # The one extension
  extension-id:
    description: The extension's resource id.
  extension-version:
    description: The version that is running.
  extension-principal-id:
    description: The principal id of its identity, for role assignments.

  # Previews
  preview-name:
    description: The name of the preview's configuration.
  preview-namespace:
    description: The preview's namespace.
  preview-url:
    description: The `preview-url` input, filled in.

  # Fleets
  failed-clusters:
    description: The ids of the clusters that failed, one a line.
  skipped-clusters:
    description: The ids of the clusters that were skipped, one a line.
  matrix:
    description: From `list`, JSON for a job's `strategy.matrix`, with one entry per subscription.
