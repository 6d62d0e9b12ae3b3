title: Widgets
sources: [crds]
excludeFiles: [testdata]
helm:
  values: [values.yaml]
  set: {crds.enabled: true}
kinds: [example.com/*]
excludeKinds: [Internal]
hide: ["Widget:spec.secret"]
examples: [samples]

site:
  output: site
  baseUrl: https://example.com/widgets/
  theme: theme
  logo: logo.svg
  accent: "#0a7c66"
  css: [extra.css]
  pages: docs
  coverage: true

markdown:
  output: api.md
  split: false
  index: README.md
  flavor: github
  kubernetesTypes: link
  frontMatter: {weight: 4}

lint:
  minCoverage: 50
  rules: {undescribed-kind: warning, too-large-for-apply: "off"}
  ignore: [status.phase]

releases:
  # `tags` needs a git repository, so it stays unset.
  tags: null
  named: {v1.0.0: old, v1.1.0: old}
  prereleases: false
  paths: [deploy]
  keep: 2
