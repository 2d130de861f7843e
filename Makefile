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

reader: .venv/installed-reader  ## Go on training the reader on its examples
	$(BIN)/python -m movie_agent.films.reader.training $(ARGS)

NEEDS = movie-agent needs Python 3.11 to 3.14 on 64-bit Linux with glibc 2.28, or on macOS 14. On an Intel Mac or \
macOS 13, it needs Python 3.11 to 3.13. Name one like this: make PYTHON=python3.13

# A .venv into which nothing was ever installed is made again if it is another Python's.
# It must have pip: without python3-venv, `venv` stops after it has made python.
define install
	@test -e .venv/installed || { test -x $(BIN)/pip && test "$$($(BIN)/python -V)" = "$$($(PYTHON) -V)"; } || { \
		$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo "$(NEEDS)" >&2; exit 1; }; \
		$(PYTHON) -m venv --clear .venv || { rm -rf .venv; echo "Could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }; }
	@$(BIN)/python -m pip install --editable $(1) || { echo "The install failed. If pip found no matching version: $(NEEDS)" >&2; exit 1; }
	@touch $@ .venv/installed
endef

.venv/installed: pyproject.toml
	$(call install,.)

.venv/installed-dev: pyproject.toml
	$(call install,'.[dev]')

.venv/installed-reader: pyproject.toml
	$(call install,'.[reader]')
