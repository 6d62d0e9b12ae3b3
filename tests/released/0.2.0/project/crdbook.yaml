title: Widgets
sources: [crds]
channels:
  preview: preview
excludeFiles: [testdata]
helm:
  values: [values.yaml]
  set: {crds.enabled: true}
  apiVersions: [monitoring.coreos.com/v1]
  kubeVersion: "1.34"
  namespace: widgets
  releaseName: widgets
kustomize:
  enableHelm: false
go:
  sources: [api]
  kinds: [example.com/Settings]
kinds: [example.com/*]
excludeKinds: [Internal]
hide: ["Widget:spec.secret"]
fieldOrder: source
examples: [samples]
links:
  kubernetes: "1.34"
  example.org/other: "https://pkg.go.dev/{package}#{type}"

site:
  output: site
  baseUrl: https://example.com/widgets/
  pages: docs
  mounts: {tuning.md: extra/tuning.md}
  excludePages: [old.md]
  nav: [guide.md, tuning.md]
  deadLinks: error
  params: {version: v1.2.0}
  usage: [usage]
  coverage: true
  theme: theme
  repository: https://github.com/example/widgets
  branch: main
  links: {Guide: guide.md}
  footer: Made for a test.
  logo: logo.svg
  logoDark: logo.svg
  favicon: logo.svg
  accent: "#0a7c66"
  css: [extra.css]

markdown:
  output: api.md
  layout: types
  anchors: crd-ref-docs
  split: false
  index: README.md
  flavor: github
  kubernetesTypes: link
  frontMatter: {weight: 4}

lint:
  minCoverage: 50
  rules: {undescribed-kind: warning, too-large-for-apply: "off"}
  ignore: [status.phase]

diff:
  accept:
    - {kind: Widget, field: spec.colour, version: v1, change: field-removed, reason: Nothing read it.}

releases:
  # `tags` needs a git repository, so it stays unset.
  tags: null
  named: {v1.0.0: old, v1.1.0: old}
  prereleases: false
  paths: [deploy]
  keep: 2
