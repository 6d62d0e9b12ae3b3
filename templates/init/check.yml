name: Check the API

on: pull_request

permissions:
  contents: read

env:
  CRDBOOK_CONFIG: {{ config }}

jobs:
  api:
    runs-on: ubuntu-latest
    steps:
{%- include "init/first-steps.yml" %}
{%- if reads_other_hosts %}
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/crdbook
          key: crdbook-releases-
          restore-keys: crdbook-releases-
{%- endif %}
{%- if has_projects %}
      # Nobody here can mend the CRDs of others. For your own, add `crdbook lint --project NAME`.
      - name: The site builds
        run: crdbook build --config "$CRDBOOK_CONFIG" --output "$RUNNER_TEMP/site"
{%- else %}
      - name: Descriptions and definitions
        run: crdbook lint --config "$CRDBOOK_CONFIG" --format github
{%- endif %}
{%- if has_manifests %}
      - name: Samples and guides
        if: success() || failure()
        run: crdbook validate --config "$CRDBOOK_CONFIG" --format github
{%- endif %}
{%- if not has_projects %}
      - name: The Markdown reference is up to date
        if: success() || failure()
        run: crdbook markdown --config "$CRDBOOK_CONFIG" --check
{%- endif %}
      # The checkout is the pull request merged into its base, which is the first parent.
      # To let a known change pass, list it under `diff.accept` in the config.
      - name: API changes
        if: success() || failure()
        shell: bash
        run: >-
          crdbook diff --config "$CRDBOOK_CONFIG" --since HEAD^
          --format markdown --fail-on breaking | tee -a "$GITHUB_STEP_SUMMARY"
