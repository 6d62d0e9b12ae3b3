# yaml-language-server: $schema=./docs/crdbook.schema.json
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
    - Start: [install.md, tutorial.md, troubleshooting.md]
    - How to:
        - how-to/publish.md
        - how-to/api-md.md
        - how-to/move.md
        - how-to/pull-requests.md
        - how-to/platform.md
        - how-to/upgrade.md
        - how-to/editors.md
    - Reference:
        - Settings: [commands.md, configuration.md, publishing.md, safety.md, limits.md]
        - Input: [sources.md, go.md, kubernetes.md, open-fields.md, channels.md, releases.md, projects.md, cache.md]
        - Output: [site.md, guides.md, shortcodes.md, themes.md, templates.md, markdown.md, api.md, moving.md, moving-a-site.md]
        - Checks and tools: [lint.md, validate.md, diff.md, examples.md, editors.md, strip.md]
    - About: [performance.md, architecture.md]

markdown:
  output: docs/api.md
  frontMatter:
    title: A sample api.md
