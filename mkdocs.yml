# `make docs` builds the manual. docs/development/README.md explains how it is put together.
site_name: zipai
site_description: An engine and bot arena for Chinese card games
site_dir: target/site
exclude_docs: /site/*.py
watch: [python, examples]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  # Web fonts would come from another host.
  font: false
  features:
    - content.code.copy
    - navigation.footer
    - navigation.indexes
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
extra_css: [site/style.css]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # The same anchors as a git host makes, Chinese ones included.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

hooks: [docs/site/hooks.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            # The Rust classes are read from `_core.pyi`.
            allow_inspection: false
            extensions: [griffe_sphinx, docs/site/docstrings.py]
            filters: ["!^_", "^__(enter|getitem|iter|len)__$"]
            inherited_members: true
            members_order: source
            group_by_category: false
            merge_init_into_class: true
            show_root_heading: true
            show_if_no_docstring: true
            show_source: false
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            docstring_section_style: list

nav:
  - advice.md
  - architecture.md
  - batches.md
  - bots.md
  - cluster.md
  - compare.md
  - data.md
  - embedding.md
  - faults.md
  - improving.md
  - league.md
  - learning.md
  - performance.md
  - pictures.md
  - playing.md
  - python.md
  - reference/api/advice.md
  - reference/api/bots.md
  - reference/api/envs.md
  - reference/api/errors.md
  - reference/api/games.md
  - reference/api/rooms.md
  - reference/api/runs.md
  - reference/api/tournaments.md
  - reference/api/types.md
  - reference/commands.md
  - reference/examples.md
  - report.md
  - rules/2-7-10.md
  - rules/chinese-ten.md
  - rules/paohuzi.md
  - rules/zh/2-7-10.md
  - rules/zh/chinese-ten.md
  - rules/zh/paohuzi.md
  - rules/zh/zhen-pai.md
  - rules/zhen-pai.md
  - runs.md
  - sandbox.md
  - serving.md
  - statistics.md
  - strength.md
  - tensors.md
  - tournaments.md
  - tutorial.md
  - typing.md
