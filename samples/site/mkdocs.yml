site_name: Two card lessons
nav:
  - index.md
  - Spades: spades.md
  - Minibridge: minibridge.md
exclude_docs: __snapshots__/
theme:
  name: mkdocs  # or build with `--theme material`
  color_mode: auto
  user_color_mode_toggle: true
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
markdown_extensions:
  - admonition
  - handrec
