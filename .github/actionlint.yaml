paths:
  .github/workflows/*.yml:
    ignore:
      # The runner has had both since 2.334; actionlint 1.7.12 does not know them.
      - 'property "workflow_(repository|sha)" is not defined'
