PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint docs

run: .venv/installed  ## Set everything up and serve. Flags go in ARGS: make run ARGS="--port 8080"
	@exec $(BIN)/movie-agent up $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: .venv/installed  ## Rewrite the reference tables from the code
	$(BIN)/python docs/reference.py > docs/reference.md

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit("movie-agent needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable '.[dev]'
	@touch $@ .venv/installed
