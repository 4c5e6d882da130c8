PYTHON ?= python3
BIN := .venv/bin
LOWEST := .lowest/bin

.PHONY: sample test lint lowest

sample: .venv/installed
	$(BIN)/dossier build sample_cases/consistent

test: .venv/installed-dev
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile $(TESTS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests on the oldest release of each library that pyproject.toml allows. Those are built for Python 3.11.
lowest:
	$(PYTHON) -m venv --clear .lowest
	$(LOWEST)/python -m pip install --quiet uv
	$(LOWEST)/python -m uv pip compile --quiet --resolution lowest-direct --extra links --extra cluster -o .lowest/pins.txt pyproject.toml
	$(LOWEST)/python -m uv pip install --quiet -r .lowest/pins.txt --override .lowest/pins.txt --editable '.[dev]'
	$(LOWEST)/pytest -q $(TESTS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("dossier needs Python 3.11 or newer. Name one: make PYTHON=python3.12 sample")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q dossier
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q dossier
	touch $@ .venv/installed
