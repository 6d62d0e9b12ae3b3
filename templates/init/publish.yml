name: Publish the API reference

on:
  push:
    branches: [{{ branch }}]
    tags: ["**"]
{%- if reads_other_hosts %}
  # Other projects publish releases without a commit here.
  schedule:
    - cron: "23 4 * * *"
{%- endif %}
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

env:
  CRDBOOK_CONFIG: {{ config }}

jobs:
  build:
    if: github.ref_type != 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
{%- include "init/first-steps.yml" %}
{%- if reads_other_hosts %}{% raw %}
      # A cache cannot be changed, so each run saves its own, and starts from the latest.
      - uses: actions/cache@v5
        with:
          path: ~/.cache/crdbook
          key: crdbook-releases-${{ github.run_id }}
          restore-keys: crdbook-releases-
{%- endraw %}{% endif %}
{%- raw %}
      - uses: actions/configure-pages@v6
        id: pages
      - run: >-
          crdbook build --config "$CRDBOOK_CONFIG" --output "$RUNNER_TEMP/site"
          --base-url "$BASE_URL" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  # Only this job may publish, and it runs no code but GitHub's.
  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
{%- endraw %}

  # A new tag is a new release in the site. Pages takes a site only from the main branch, so this starts a run there.
  after-tag:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh workflow run {{ publishing_file }} --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
        env:
          BRANCH: {{ branch }}
          GH_TOKEN: {% raw %}${{ github.token }}{% endraw %}
