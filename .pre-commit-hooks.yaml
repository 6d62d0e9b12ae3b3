- id: crdbook-lint
  name: crdbook lint
  description: Finds missing descriptions, oversized CRDs and stale samples.
  entry: crdbook lint
  language: rust
  files: (?i)\.(ya?ml|json|md|tpl)$
  pass_filenames: false
- id: crdbook-markdown-check
  name: crdbook markdown --check
  description: Fails when api.md no longer matches the CRDs.
  entry: crdbook markdown --check
  language: rust
  files: (?i)\.(ya?ml|json|md|tpl)$
  pass_filenames: false
