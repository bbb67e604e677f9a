paths:
  .github/workflows/*.yml:
    ignore:
      # The runner has had both since 2.334; actionlint 1.7.12 does not know them.
      - 'property "workflow_(repository|sha)" is not defined'
      # GitHub has had it since May 2026; actionlint 1.7.12 does not know it.
      - 'unexpected key "queue" for "concurrency" section'
