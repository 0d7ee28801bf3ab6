# The linters come from the `dev` extra, so their versions are pinned in one place.
repos:
  - repo: local
    hooks:
      - { id: ruff, name: ruff, entry: ruff check --fix, language: system, types_or: [python, pyi] }
      - { id: ruff-format, name: ruff format, entry: ruff format, language: system, types_or: [python, pyi] }
      - { id: cython-lint, name: cython-lint, entry: cython-lint, language: system, types: [cython] }
      - { id: mypy, name: mypy, entry: mypy, language: system, files: ^lbfast/.*\.pyi?$, pass_filenames: false }
