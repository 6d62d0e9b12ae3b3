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
      # In a composite action, these two are empty anywhere but under `env`.
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
        PROGRAM: crdbook${{ runner.os == 'Windows' && '.exe' || '' }}
      run: |
        echo "$RUNNER_TEMP/crdbook/bin" >> "$GITHUB_PATH"
        cd "$GITHUB_ACTION_PATH"

        # An action that is used by its path has no ref, and so no release.
        status=3
        if [[ -n $ACTION_REF ]]; then
          status=0
          sh install.sh --no-compile "$GITHUB_SERVER_URL/$ACTION_REPOSITORY" "$ACTION_REF" "$RUNNER_TEMP/crdbook/bin/$PROGRAM" || status=$?
        fi
        [[ $status == 3 ]] || exit "$status"

        # A branch moves, so the cache goes by the source itself.
        source=$(find Cargo.* build.rs src templates themes -type f -print0 | sort -z | xargs -0 cat | git hash-object --stdin)
        echo "source=$source" >> "$GITHUB_OUTPUT"

    - uses: actions/cache@v5
      id: cache
      if: steps.release.outputs.source != ''
      with:
        path: ${{ runner.temp }}/crdbook
        key: crdbook-${{ runner.os }}-${{ runner.arch }}-${{ steps.release.outputs.source }}

    - name: Compile, since this ref has no release for this runner
      if: steps.release.outputs.source != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/crdbook" --target-dir "$RUNNER_TEMP/crdbook-target"
