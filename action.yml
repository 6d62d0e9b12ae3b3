name: Install crdbook
description: Puts crdbook, a documentation generator for Kubernetes CRDs, on the PATH, in the version of this action's ref.
branding:
  icon: book-open
  color: blue

runs:
  using: composite
  steps:
    - name: Download the release
      id: release
      shell: bash
      run: |
        echo "$RUNNER_TEMP/crdbook/bin" >> "$GITHUB_PATH"
        program=$RUNNER_TEMP/crdbook/bin/crdbook
        [[ $RUNNER_OS != Windows ]] || program=$program.exe
        cd "$GITHUB_ACTION_PATH"

        # Inside another action, `github.action_ref` would be that one's. The path is always right.
        # An action that is used from a checkout has no ref, and so no release.
        path_of_a_ref='/_actions/([^/]+/[^/]+)/(.+)$'
        status=3
        if [[ $PWD =~ $path_of_a_ref ]]; then
          repository=$GITHUB_SERVER_URL/${BASH_REMATCH[1]}
          echo "repository=$repository" >> "$GITHUB_OUTPUT"
          status=0
          sh install.sh --no-compile "$repository" "${BASH_REMATCH[2]}" "$program" || status=$?
        fi
        [[ $status == 3 ]] || exit "$status"

        # A branch moves, so the cache goes by the source itself.
        source=$(find Cargo.* build.rs src templates themes -type f -print0 | sort -z | xargs -0 cat | git hash-object --stdin)
        echo "source=$source" >> "$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v5
      id: cache
      if: steps.release.outputs.source != ''
      with:
        path: ${{ runner.temp }}/crdbook
        key: crdbook-${{ runner.os }}-${{ runner.arch }}-${{ steps.release.outputs.source }}

    - name: Compile, since this ref has no release for this runner
      if: steps.release.outputs.source != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/crdbook" --target-dir "$RUNNER_TEMP/crdbook-target"
      env:
        CRDBOOK_REPOSITORY: ${{ steps.release.outputs.repository }}

    # Saved at once, the binary is kept even if a later check fails the job.
    - uses: actions/cache/save@v5
      if: steps.release.outputs.source != '' && steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/crdbook
        key: ${{ steps.cache.outputs.cache-primary-key }}
