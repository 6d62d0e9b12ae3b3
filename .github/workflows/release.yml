name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # A run on a branch builds everything, and publishes nothing.

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/crdbook${{ contains(matrix.target, 'windows') && '.exe' || '' }}
      # With this built in, `crdbook init` knows from where its workflows install.
      CRDBOOK_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - name: Prepare for a static binary, whose wheel suits every Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
          echo "WHEEL_TAGS=--compatibility manylinux_2_17 musllinux_1_1" >> "$GITHUB_ENV"
      - run: cargo test --locked --target "$TARGET"
        env:
          CRDBOOK_REPOSITORY: ""
      - name: Record a profile, for which the compiler tunes the binary
        if: runner.os == 'Linux'
        run: |
          rustup component add llvm-tools
          .github/profile "$TARGET" "$RUNNER_TEMP/crdbook.profdata"
          echo "RUSTFLAGS=-Cprofile-use=$RUNNER_TEMP/crdbook.profdata" >> "$GITHUB_ENV"
      - name: Build the binary and its wheel
        run: |
          read -ra tags <<< "${WHEEL_TAGS:-}"
          pipx run --spec 'maturin>=1.8,<2' maturin build --release --locked --target "$TARGET" --out dist "${tags[@]}"
      - name: Check that the binary is static
        if: runner.os == 'Linux'
        run: file "$BINARY" | grep -E 'static(-pie|ally) linked'
      - name: Pack the archive
        run: |
          tag=$GITHUB_REF_NAME
          [[ $GITHUB_REF_TYPE == tag ]] || tag=v$("$BINARY" --version | cut -d ' ' -f 2)
          .github/pack "$BINARY" "$tag" "$TARGET" dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish, with this version's part of the changelog
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md > notes.md
          cp install.sh dist
          cd dist
          sha256sum crdbook-* install.sh > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --notes-file ../notes.md
        env:
          GH_TOKEN: ${{ github.token }}
