PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: build test test-slow lint bench clean help

build: $(VENV)/has-core ## Build outputs/ (the default). Flags go in ARGS="--moves replace".
	$(BIN)/wordkiln build $(ARGS)

test: $(VENV)/has-test ## Run the tests, but for the slow ones.
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(VENV)/has-test ## Run those: full-size lists, ten years of days, and browsers.
	$(PYTEST) -m slow $(ARGS)

lint: $(VENV)/has-lint ## Run ruff on all code, and mypy on the source.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: export WORDKILN_WORDLISTS ?= $(wildcard ../shared/wordlists)
bench: $(VENV)/has-bench ## Time each job beside its peers, on ENABLE.
	$(BIN)/python tests/benchmarks/bench.py $(ARGS)

clean: $(VENV)/has-core ## Remove what builds wrote in outputs/. The ledger stays.
	$(BIN)/wordkiln clean $(ARGS)

help: ## Show this list.
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-core: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

$(VENV)/has-%: $(VENV)/has-core
	$(INSTALL) ".[$*]"
	@touch $@
