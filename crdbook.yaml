# The project's own site: its manual, and the reference for the sample CRDs.
title: crdbook
sources: sample-crds
examples: sample-crds/examples

go:
  sources: sample-crds
  kinds: config.example.com/OperatorConfiguration

site:
  pages: docs
  coverage: true

markdown:
  output: docs/api.md
  frontMatter:
    title: A sample api.md
