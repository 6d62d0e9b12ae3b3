name: Publish the API reference

on:
  push:
    branches: [{{ branch }}]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

env:
  CRDBOOK_GIT_URL: {% if git_url %}{{ git_url }}{% else %}{% raw %}${{ vars.CRDBOOK_GIT_URL }}{% endraw %}{% endif %}
  CRDBOOK_CONFIG: {{ config }}
{% raw %}
jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # With every tag, for the history of releases.
      - name: Find crdbook's newest commit
        id: crdbook
        run: |
          commit=$(git ls-remote "${CRDBOOK_GIT_URL:?set this repository variable to the git URL of crdbook}" HEAD)
          echo "commit=${commit%%[[:space:]]*}" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/crdbook
          key: crdbook-${{ runner.os }}-${{ steps.crdbook.outputs.commit }}
      - name: Install crdbook
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$CRDBOOK_GIT_URL" --rev "$COMMIT" crdbook
        env:
          COMMIT: ${{ steps.crdbook.outputs.commit }}
      - uses: actions/configure-pages@v5
        id: pages
      - run: crdbook build --config "$CRDBOOK_CONFIG" --output "$RUNNER_TEMP/site" --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - uses: actions/deploy-pages@v5
        id: deployment
{%- endraw %}
