PORT ?= 8000
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

LIARSDICE := LIARSDICE_DATA_DIR="$${LIARSDICE_DATA_DIR:-$$PWD/.data}" exec $(BIN)/liarsdice

.PHONY: help run admin test lint format bench drill

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-8s %s\n", $$1, $$2}' Makefile

run: $(VENV)/.runtime ## Start the server on PORT (8000), with its data in ./.data
	@LIARSDICE_ADMIN_HINT="make admin" $(LIARSDICE) serve --port $(PORT)

admin: $(VENV)/.runtime ## Make an administrator for that server
	@$(LIARSDICE) createsuperuser

test: $(VENV)/.dev ## Run every test, then the API tests again on SQLite
	$(BIN)/pytest -n 4 --dist worksteal
	TEST_DATABASE=sqlite $(BIN)/pytest -n 2 --dist worksteal tests/api

lint: $(VENV)/.dev ## Check style, types, import layers and migrations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@set -e; unset DATABASE_URL REDIS_URL; \
	LIARSDICE_DATA_DIR="$$(mktemp -d)"; export LIARSDICE_DATA_DIR; \
	trap 'rm -rf "$$LIARSDICE_DATA_DIR"' EXIT; set -x; \
	$(BIN)/mypy; \
	$(BIN)/lint-imports; \
	$(BIN)/liarsdice makemigrations --check --dry-run

format: $(VENV)/.dev ## Sort imports, format the code and refresh docs/openapi.json
	@$(LIARSDICE) openapi > docs/openapi.json
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

bench: $(VENV)/.dev benchmarks/peer/node_modules ## Run the benchmarks, or those named in ONLY
	$(BIN)/python -m benchmarks $(ONLY)

drill: $(VENV)/.dev ## Play through 50 faults in each set-up, and check that nothing was lost
	$(BIN)/python -m benchmarks.drill

benchmarks/peer/node_modules: benchmarks/peer/package-lock.json
	cd benchmarks/peer && npm ci --no-audit --no-fund
	@touch $@

# pip is the last thing that venv writes, so a half-made environment is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/.runtime
