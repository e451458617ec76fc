# From the repository's root: micromamba create -f environment.yml
# Then `make book VENV="$CONDA_PREFIX"` installs the rest, whose versions live in pyproject.toml.
name: coparse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
