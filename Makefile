PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint docs reader

run: .venv/installed  ## Set everything up and serve. Flags go in ARGS: make run ARGS="--port 8080"
	@exec $(BIN)/movie-agent up $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed  ## Rewrite the reference tables from the code
	$(BIN)/python docs/reference.py > docs/reference.md

reader: .venv/installed-reader  ## Train the reader's head again from the examples
	$(BIN)/python -m movie_agent.films.reader.training $(ARGS)

# pip, not python: without python3-venv, `venv` stops after it has made the latter.
$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit("movie-agent needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv --clear .venv || { rm -rf .venv; echo "Could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable '.[dev]'
	@touch $@ .venv/installed

.venv/installed-reader: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable '.[reader]'
	@touch $@ .venv/installed
