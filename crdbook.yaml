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
  logo: themes/default/assets/icon.svg
  favicon: themes/default/assets/icon.svg
  # The workflow that publishes the site passes --repository.
  links:
    Sample reference: crd:BackupPlan
  footer: crdbook made this site from its own manual and its sample CRDs.
  nav:
    - Setting up: [install.md, sources.md, cache.md, go.md, kubernetes.md, open-fields.md, channels.md, configuration.md, safety.md, moving.md, moving-a-site.md]
    - Writing docs: [site.md, projects.md, guides.md, shortcodes.md, themes.md, markdown.md, api.md, publishing.md]
    - Checking and shipping: [lint.md, validate.md, examples.md, editors.md, releases.md, strip.md]
    - About: [limits.md, performance.md, architecture.md]

markdown:
  output: docs/api.md
  frontMatter:
    title: A sample api.md
