# Settings for crdbook. Paths are relative to this file, and flags override it.
title: Cluster APIs

site:
  # `crdbook build` writes this folder. Add it to .gitignore.
  output: {{ output }}

# Each project shows what the cluster has when the site is built. Its name is that of its folder there.
# To see what an upgrade would bring, name where it is published, and the release that you run:
#
#   cert-manager:
#     description: Certificates from our own CA
#     sources: git+https://git.example.com/cert-manager.git#deploy/crds
#     releases: {tags: "v*"}
#     pinned: v1.16.2
projects:
{%- for project in projects %}
  {{ project.name }}:
    sources: {{ source }}
    kinds:
{%- for kind in project.kinds %}
    - {{ kind }}
{%- endfor %}
{%- endfor %}
