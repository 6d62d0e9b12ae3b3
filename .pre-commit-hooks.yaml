# pre-commit hides deleted files from a hook's filter, so both hooks run on every commit.
- id: crdbook-lint
  name: crdbook lint
  description: Finds missing descriptions, oversized CRDs and stale samples.
  entry: crdbook lint
  language: rust
  always_run: true
  pass_filenames: false
- id: crdbook-markdown-check
  name: crdbook markdown --check
  description: Fails when api.md no longer matches the CRDs.
  entry: crdbook markdown --check
  language: rust
  always_run: true
  pass_filenames: false
