
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # With every tag and branch, to compare with them.
          persist-credentials: false
{%- if action %}
      - uses: {{ action }}@{{ version }}
{%- else %}
      - uses: actions/cache/restore@v5
        id: cache
        with:
          path: ~/.local/bin/crdbook
          key: crdbook-{{ version }}-{% raw %}${{ runner.os }}-${{ runner.arch }}{% endraw %}
      - name: Install crdbook
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          : "${CRDBOOK_GIT_URL:?set this repository variable to the git URL of crdbook}"
          git clone --quiet --depth 1 --branch "$VERSION" -- "$CRDBOOK_GIT_URL" "$RUNNER_TEMP/crdbook"
          sh "$RUNNER_TEMP/crdbook/install.sh" "$CRDBOOK_GIT_URL" "$VERSION" ~/.local/bin/crdbook
        env:
          CRDBOOK_GIT_URL: {% if git_url %}{{ git_url }}{% else %}{% raw %}${{ vars.CRDBOOK_GIT_URL }}{% endraw %}{% endif %}
          VERSION: {{ version }} # The cache's key above has it too.
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/.local/bin/crdbook
          key: {% raw %}${{ steps.cache.outputs.cache-primary-key }}{% endraw %}
      - run: echo ~/.local/bin >> "$GITHUB_PATH"
{%- endif -%}
