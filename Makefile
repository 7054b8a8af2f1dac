PYTHON ?= python3
PYTHON_VERSION := $(shell cat .python-version)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.DEFAULT_GOAL := run
.PHONY: run test lint format contracts lock servers browser
include $(wildcard tests/*/targets.mk)

run: .venv/.run servers  ## Start the game; pass options as ARGS="--port 8080"
	@exec $(BIN)/qorgan up $(ARGS)

test: .venv/.dev servers browser  ## Run the tests; pass pytest's options as ARGS
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/.dev $(LINTS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet

contracts: .venv/.dev  ## Write contracts/*.json from the structs and routes
	$(BIN)/qorgan contracts contracts

lock: .venv/.dev  ## Pin every dependency, for all supported systems; ARGS=--upgrade takes the latest
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version $(PYTHON_VERSION) --extra dev \
		--no-header --no-annotate --output-file requirements.lock $(ARGS) pyproject.toml

servers:
	@deploy/install-missing.sh postgresql nats-server

browser:
	@deploy/install-missing.sh chromium

$(BIN)/pip: .python-version
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < tuple(map(int, "$(PYTHON_VERSION)".split("."))))' \
		|| { echo "Qorgan needs Python $(PYTHON_VERSION) or later. Name it, as in PYTHON=python$(PYTHON_VERSION)." >&2; exit 1; }
	@echo "Creating the virtual environment in .venv"
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || deploy/install-missing.sh python3-venv
	@$(PYTHON) -m venv --clear .venv

.venv/.run: .python-version pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Qorgan and its packages"
	@$(INSTALL) . && touch $@

.venv/.dev: .python-version pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Qorgan with the packages for tests"
	@$(INSTALL) '.[dev]' && touch .venv/.run $@
