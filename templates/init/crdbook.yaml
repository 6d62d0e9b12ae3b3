# Settings for crdbook. Paths are relative to this file, and flags override it.
title: {{ title }}

# Files, folders, Helm charts, kustomize:DIR, git:REF:PATH, URLs or cluster:CONTEXT.
sources:
{%- for source in sources %}
- {{ source }}
{%- endfor %}
{%- if go_source %}

# The Go types, for their names, their comments and the meaning of each enum value.
go:
  sources: [{{ go_source }}]
{%- endif %}
{%- if has_chart %}

# Values for rendering the chart.
# helm:
#   set: {crds.enabled: true}
{%- endif %}

# Your own manifests. Each appears on its kind's page, and `crdbook lint` checks it.
{% if not has_samples %}# {% endif %}examples: [config/samples]

# Fields to leave out.
# hide: [status]

site:
  output: {{ output }}
  # pages: docs/guides  # A folder of Markdown: index.md, guides, and kinds/KIND.md.

markdown:
  output: api.md

# Show what each release changed, and since when a field exists.
# releases:
#   tags: "v*"
