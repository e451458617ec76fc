PYTHON ?= python3
VENV ?= .venv
PROFILE ?= laptop
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.coparse-installed

# Jupyter finds the environment's kernel, and notebooks its commands, through PATH.
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: book test lab reproduce english multilingual

book: $(INSTALLED)
	$(BIN)/python -m tools.build book

test: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal

lab: $(INSTALLED)
	$(BIN)/jupyter lab notebooks

reproduce: $(INSTALLED)
	$(BIN)/python -m tools.build reproduce --profile $(PROFILE) $(if $(ONLY),--only $(ONLY))

english multilingual: $(INSTALLED)
	$(BIN)/python -m tools.build $@

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[book,test]"
	touch $@
