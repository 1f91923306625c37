- id: handrec-validate
  name: handrec validate
  description: Replay and check card records, and handrec blocks in Markdown.
  entry: handrec validate --skip-plain-pages
  language: python
  files: (?i)\.(hand|pbn|ptn|lin|md|markdown)$
  exclude: (^|/)__snapshots__/
