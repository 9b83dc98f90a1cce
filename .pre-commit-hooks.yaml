# For the pre-commit framework. Ruleproof must be installed.
- id: ruleproof
  name: Ruleproof
  description: Refuses a commit that brings new errors into a rule book.
  entry: ruleproof gate --staged --effort quick
  language: system
  pass_filenames: false
  # The framework does not count a deleted file as changed, and the gate must see that too.
  always_run: true
