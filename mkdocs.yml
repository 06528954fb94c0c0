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
extra_javascript: [site/search.js]

markdown_extensions:
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - toc:
      permalink: true
      # The same anchors as a git host makes, Chinese ones included.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

hooks: [docs/site/hooks.py]

plugins:
  - search:
      # It splits `zipai.Room.act` at the dots, and Chinese into characters. `move-time` stays one word.
      separator: '-{2,}|[\s,:;!=\[\]()"`/，。、：；（）“”]+|\.(?!\d)|(?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff])'
      # No stop words, since `--only`, `--against` and `zipai.about` must be found.
      pipeline: []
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
            # So that a search for `Room.act` matches a heading.
            show_object_full_path: true
            show_if_no_docstring: true
            show_source: false
            show_labels: false
            separate_signature: true
            show_signature_annotations: true
            signature_crossrefs: true
            docstring_section_style: list

nav:
  - Home: README.md
  - install.md
  - Run tournaments:
      - tournaments/README.md
      - tournaments/storing.md
      - tournaments/cluster.md
  - Write a bot:
      - bots/README.md
      - Tutorial: bots/tutorial.md
      - bots/debugging.md
      - bots/improving.md
      - bots/programs.md
      - bots/learning.md
  - Run a contest:
      - contest/README.md
      - contest/entering.md
  - Embed a game:
      - embed/README.md
      - embed/secrets.md
      - embed/drawing.md
  - Play:
      - play/README.md
      - play/friends.md
      - play/advice.md
  - Reference:
      - reference/README.md
      - reference/commands.md
      - Python API:
          - reference/api/README.md
          - Games and views: reference/api/games.md
          - Bots: reference/api/bots.md
          - Tournaments: reference/api/tournaments.md
          - Stored runs: reference/api/runs.md
          - Rooms, words and pictures: reference/api/rooms.md
          - Advice: reference/api/advice.md
          - Learning environments: reference/api/envs.md
          - Errors: reference/api/errors.md
          - Types: reference/api/types.md
      - Rules:
          - rules/chinese-ten.md
          - rules/2-7-10.md
          - rules/zhen-pai.md
          - rules/paohuzi.md
      - 中文规则:
          - rules/zh/chinese-ten.md
          - rules/zh/2-7-10.md
          - rules/zh/zhen-pai.md
          - rules/zh/paohuzi.md
      - Games:
          - reference/games.md
          - reference/typing.md
          - reference/positions.md
          - reference/advice.md
      - Bots:
          - reference/bots.md
          - reference/faults.md
          - reference/batches.md
          - reference/environments.md
          - reference/tensors.md
      - Tournaments:
          - reference/tournaments.md
          - reference/compare.md
          - reference/tuning.md
          - reference/runs.md
          - reference/data.md
      - Contests:
          - reference/leagues.md
          - reference/sandbox.md
      - People:
          - reference/rooms.md
          - reference/screens.md
          - reference/server.md
      - Figures:
          - reference/strength.md
          - reference/performance.md
          - reference/statistics.md
      - reference/formats.md
      - reference/platforms.md
      - reference/examples.md
      - reference/glossary.md
  - upgrading.md
  - Work on zipai:
      - development/README.md
      - development/architecture.md
      - development/adding-a-game.md
      - development/built-ins.md
