# From the repository's root: micromamba create -f environment.yml
# Versions live in pyproject.toml and constraints.txt.
name: coparse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[book,test]
