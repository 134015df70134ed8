PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Or each process that a test starts may have to.
COMPILE := $(BIN)/python -m compileall -q bot renderers benchmarks training

.PHONY: run test test-slow test-kills test-installs check format messages pictures

run: $(VENV)/.run
	@exec $(BIN)/chalkyard

test: $(VENV)/.dev
	@$(COMPILE)
	$(BIN)/pytest -n auto --dist worksteal

test-slow: $(VENV)/.dev
	@$(COMPILE)
	$(BIN)/pytest -n auto --dist worksteal -m 'slow and not installs'
	@$(MAKE) --no-print-directory test-installs

test-kills: $(VENV)/.dev
	KILLS=200 $(BIN)/pytest -s -m slow tests/faults/test_kills.py

test-installs: $(VENV)/.dev
	$(BIN)/pytest -m installs tests/installs

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .

messages: $(VENV)/.run
	$(BIN)/python -m bot.locales.update $(NEW)

pictures: $(VENV)/.run
	$(BIN)/python -m docs.pictures.draw

$(VENV)/.made:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Chalkyard needs Python 3.11 or newer: name one with PYTHON=python3.11.")'
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.run: $(VENV)/.made pyproject.toml constraints.txt
	@echo "Installing into $(VENV). The first time, this takes about a minute."
	@$(INSTALL) -e '.[playground]'
	@touch $@

$(VENV)/.dev: $(VENV)/.made pyproject.toml constraints.txt
	$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/.run
