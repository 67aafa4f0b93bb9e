# Not `?=`, because some shells export HOST as the machine's name, which would open the server up.
HOST := 127.0.0.1
PORT ?= 8000
# A Linux distribution's own Python needs a fifth less CPU than the build that pyenv makes.
PYTHON ?= $(shell [ "$$(uname)" = Linux ] && \
	/usr/bin/python3 -c 'import ensurepip, tomllib' 2>/dev/null && echo /usr/bin/python3 || echo python3)
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

LIARSDICE := LIARSDICE_DATA_DIR="$${LIARSDICE_DATA_DIR:-$$PWD/.data}" exec $(BIN)/liarsdice

HAS_NODE := { node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' && npm -v; } >/dev/null 2>&1

MAKEFLAGS += --no-print-directory
# The tests start Python hundreds of times, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE
# With every core busy, numpy's threads spend longer waiting for each other than working.
export OPENBLAS_NUM_THREADS ?= 1

.PHONY: help run admin quick test test-quick test-main test-on-sqlite lint lint-js js-tools wheels format messages bench drill train

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-8s %s\n", $$1, $$2}' Makefile

run: $(VENV)/.runtime ## Serve from ./.data; `make run HOST=0.0.0.0 PORT=8080` opens it to others
	@LIARSDICE_ADMIN_HINT="make admin" $(LIARSDICE) serve --host $(HOST) --port $(PORT)

admin: $(VENV)/.runtime ## Make an administrator for that server
	@$(LIARSDICE) createsuperuser

quick: $(VENV)/.dev ## Lint, and run the quickest tests: the engine, the bots and basic play
	@$(MAKE) --jobs 2 --keep-going --output-sync=target lint test-quick

test: $(VENV)/.dev ## Run every test, and on SQLite too those where it differs
	@$(MAKE) --jobs 2 --keep-going test-main test-on-sqlite

test-quick: $(VENV)/.compiled
	TEST_DATABASE=sqlite $(BIN)/pytest -q -n 2 --dist worksteal -m quick

# One worker more than two cores, because tests of real servers often wait.
test-main: $(VENV)/.compiled js-tools
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder -m "not browser"

# One process, so that there is one browser and one server. It prints nothing until it is done.
test-on-sqlite: $(VENV)/.compiled js-tools
	@said=$$(TEST_DATABASE=sqlite $(BIN)/pytest -q -p no:cacheprovider -m "sqlite or browser" 2>&1); \
	status=$$?; printf '\nOn SQLite, and in the browser:\n%s\n' "$$said"; exit $$status

lint: $(VENV)/.dev lint-js ## Check style, types, import layers and migrations
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@set -e; unset DATABASE_URL REDIS_URL; \
	LIARSDICE_DATA_DIR="$$(mktemp -d)"; export LIARSDICE_DATA_DIR; \
	trap 'rm -rf "$$LIARSDICE_DATA_DIR"' EXIT; set -x; \
	$(BIN)/mypy; \
	$(BIN)/lint-imports --no-logo; \
	$(BIN)/liarsdice makemigrations --check --dry-run

lint-js:
	@if $(HAS_NODE); then \
		$(MAKE) --silent node_modules && set -x && node_modules/.bin/eslint --max-warnings 0 .; \
	else \
		echo "NOT LINTED: JavaScript, because ESLint needs Node.js 18 or later, and npm." >&2; \
		test "$$CI" != true; \
	fi

# A wheel for macOS 13 suits later ones too. http-ece has none anywhere, but is plain Python.
wheels: $(VENV)/.dev ## Check that `make run` needs no compiler on any Mac with macOS 13 or later
	@set -e; mirror=$${PIP_INDEX_URL:-$$($(BIN)/pip config get global.index-url 2>/dev/null || true)}; \
	for platform in aarch64-apple-darwin x86_64-apple-darwin; do \
		for python in 3.11 3.14; do \
			echo "Resolving the pins for Python $$python on $$platform"; \
			MACOSX_DEPLOYMENT_TARGET=13.0 $(BIN)/uv pip compile --quiet pyproject.toml -c constraints.txt \
				--python $(BIN)/python --python-version $$python --python-platform $$platform \
				--only-binary :all: --no-binary http-ece $${mirror:+--default-index "$$mirror"} >/dev/null; \
		done; \
	done

format: $(VENV)/.dev ## Sort imports, format the code, and refresh docs/openapi.json and the sync client
	@$(LIARSDICE) openapi > docs/openapi.json
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/python client/make_sync.py

messages: $(VENV)/.dev ## Bring the catalogues in line with the sentences in the source
	$(BIN)/python -m languages.extract

bench: $(VENV)/.dev benchmarks/peer/node_modules ## Run the benchmarks, or those named in ONLY
	$(BIN)/python -m benchmarks $(ONLY)

drill: $(VENV)/.dev ## Play through 50 faults in each set-up, and check that nothing was lost
	$(BIN)/python -m benchmarks.drill

train: $(VENV)/.runtime ## Rebuild the data that the master bot plays from; a stopped run goes on
	$(BIN)/python -m training $(if $(SEED),--seed $(SEED))

# Without Node.js, the test of a generated client skips.
js-tools:
	@if $(HAS_NODE); then $(MAKE) --silent node_modules; fi

node_modules: package-lock.json
	npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

benchmarks/peer/node_modules: benchmarks/peer/package-lock.json
	cd benchmarks/peer && npm ci --no-audit --no-fund
	@touch $@

# pip is the last thing that venv writes, so a half-made environment is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv $(VENV)

# The version comes from the commit, and git writes this log whenever that changes.
HEAD_LOG := $(wildcard $(shell git rev-parse --git-path logs/HEAD 2>/dev/null))

$(VENV)/.runtime: pyproject.toml constraints.txt $(HEAD_LOG) | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --no-compile -e '.[dev]'
	@touch $@ $(VENV)/.runtime

# Otherwise every worker of the first run would compile the same libraries at once.
# A test that cannot be collected is for the run itself to report.
$(VENV)/.compiled: $(VENV)/.dev
	@TEST_DATABASE=sqlite $(BIN)/pytest --collect-only -p no:cacheprovider >/dev/null 2>&1 || true
	@touch $@
