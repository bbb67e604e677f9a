terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm" }
  }
}

provider "azurerm" {
  features {}
  resource_provider_registrations = "none"
  use_cli                         = false
  use_msi                         = false
  use_oidc                        = false
}

variable "cluster_id" { type = string }
variable "url" { type = string }
variable "branch" { type = string }
variable "commit" { type = string }
variable "intervals" { type = map(number) }
variable "kustomizations" { type = any }
# The ids of resources that exist before Terraform's first run on a cluster.
variable "existing_extension" { type = set(string) }
variable "existing_configuration" { type = set(string) }

import {
  for_each = var.existing_extension
  id       = each.value
  to       = azurerm_kubernetes_cluster_extension.flux
}

import {
  for_each = var.existing_configuration
  id       = each.value
  to       = azurerm_kubernetes_flux_configuration.shop
}

resource "azurerm_kubernetes_cluster_extension" "flux" {
  name           = "flux"
  cluster_id     = var.cluster_id
  extension_type = "microsoft.flux"
}

resource "azurerm_kubernetes_flux_configuration" "shop" {
  name       = "shop"
  cluster_id = var.cluster_id
  namespace  = "shop"
  scope      = "cluster"
  depends_on = [azurerm_kubernetes_cluster_extension.flux]

  git_repository {
    url                      = var.url
    reference_type           = var.commit == null ? "branch" : "commit"
    reference_value          = coalesce(var.commit, var.branch)
    sync_interval_in_seconds = var.intervals.fetch
  }

  dynamic "kustomizations" {
    for_each = var.kustomizations
    content {
      name                      = kustomizations.key
      path                      = kustomizations.value.path
      depends_on                = try(kustomizations.value.dependsOn, null)
      timeout_in_seconds        = var.intervals.timeout
      retry_interval_in_seconds = var.intervals.retry

      dynamic "post_build" {
        for_each = try([kustomizations.value.postBuild], [])
        content {
          substitute = post_build.value.substitute
        }
      }
    }
  }
}
