PYTHON ?= python3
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

lock: .venv/.dev  ## Pin every dependency, for all supported systems
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file requirements.lock pyproject.toml

servers:
	@deploy/install-missing.sh postgresql nats-server

browser:
	@deploy/install-missing.sh chromium

$(BIN)/pip:
	@echo "Creating the virtual environment in .venv"
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || deploy/install-missing.sh python3-venv
	@$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Qorgan and its packages"
	@$(INSTALL) . && touch $@

.venv/.dev: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Qorgan with the packages for tests"
	@$(INSTALL) '.[dev]' && touch .venv/.run $@
