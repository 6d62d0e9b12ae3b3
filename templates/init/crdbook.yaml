# Settings for crdbook. Paths are relative to this file, and flags override it.
title: {{ title }}

# Files, folders, Helm charts, kustomize:DIR, git:REF:PATH, URLs or cluster:CONTEXT.
sources:
{%- for source in sources %}
- {{ source }}
{%- endfor %}
{%- if rival_sources %}
# These define the same kinds differently:
{%- for source in rival_sources %}
# - {{ source }}
{%- endfor %}
{%- endif %}
{%- if channels %}

# Further sets of the same CRDs. What only they have is shown with their names.
channels:
{%- for line in channels %}
  {{ line }}
{%- endfor %}
{%- endif %}
{%- if go_source %}

# The Go types, for their names, their comments and the meaning of each enum value.
go:
  sources: [{{ go_source }}]
{%- if go_kinds %}
  kinds: [{{ go_kinds | join(sep=", ") }}]  # These have no CRD.
{%- endif %}
{%- endif %}
{%- if kubernetes %}

# Describe the Kubernetes types in your CRDs, and check built-in manifests. This downloads its API once.
# kubernetes: {{ kubernetes }}
{%- endif %}
{%- if has_chart %}

# Values for rendering the chart.
# helm:
#   set: {crds.enabled: true}
{%- endif %}

# Your own manifests. Each appears on its kind's page, and `crdbook lint` checks it.
{% if not has_samples %}# {% endif %}examples: [config/samples]
{%- if has_samples and unfilled_samples %}

# These samples are still kubebuilder's empty scaffolds. Take each off the list once it is filled in.
excludeFiles:
{%- for sample in unfilled_samples %}
- {{ sample }}
{%- endfor %}
{%- endif %}
{%- if not hides_fields %}

# Fields to leave out.
# hide: [status]
{%- endif %}
{%- if carried_over %}

# From the setup of the tool that wrote the reference before.
{{ carried_over | trim }}
{%- endif %}

site:
  # `crdbook build` writes this folder. Add it to .gitignore.
  output: {{ output }}
{%- if usage %}
  usage: [{{ usage | join(sep=", ") }}]  # Their manifests show each field in use.
{%- endif %}
{%- for line in guides %}
  {{ line }}
{%- endfor %}
{%- if guides %}
  deadLinks: warning  # Without this, a dead link in a page stops the build.
{%- else %}
  # pages: docs  # Your own Markdown, also if it was written for MkDocs, Hugo, Docusaurus or mdBook.
{%- endif %}
  {% if repository %}repository: {{ repository }}{% else %}# repository: https://github.com/OWNER/NAME{% endif %}  # For links to the source of each page.

markdown:
{%- for line in markdown %}
  {{ line }}
{%- endfor %}

# Show what each release changed, and since when a field exists.
# releases:
#   tags: "v*"
{%- if has_old_guides %}
#   guides: true  # Each release gets the guides and the samples of its tag.
{%- endif %}
