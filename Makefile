PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin

.PHONY: run quick test lint bench

run: .venv/installed
	$(BIN)/rankfile serve --host $(HOST) --port $(PORT)

quick: .venv/installed-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m 'not processes' $(ARGS)

# Four at once keep two cores busy while some wait for a server or a countdown.
test: .venv/installed-test
	$(BIN)/pytest --numprocesses 4 --dist worksteal $(ARGS)

lint: .venv/installed-dev frontend/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	DJANGO_SETTINGS_MODULE=rankfile_site.settings RANKFILE_SECRET_KEY=lint $(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run
	cd frontend && npm run check

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Rankfile needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@ .venv/installed

frontend/node_modules/.installed: frontend/package.json
	cd frontend && npm install --no-package-lock --no-audit --no-fund
	@touch $@
