PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
# tests/conftest.py makes the groups.
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder

.PHONY: run test test-slow test-servers test-wheel lint install install-train messages

run: install
	@exec $(BIN)/orikaeshi serve $(if $(PORT),--port $(PORT))

test: .venv/.dev
	$(PYTEST) -m "not slow"

# All that `make test` leaves out for its length: docs/contributing.md lists it.
test-slow: .venv/.dev
	$(PYTEST) -m slow

# All that touches the database or the queue again, on PostgreSQL and Redis, which the tests start themselves.
test-servers: .venv/.dev
	TEST_SERVERS=1 $(PYTEST) tests/revision tests/browser tests/test_serve.py

# The browser's tests again, on a wheel that is installed away from the checkout.
test-wheel: .venv/.dev
	set -e; scratch=$$(mktemp -d); trap 'rm -r "$$scratch"' EXIT; \
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir "$$scratch" .; \
	$(PYTHON) -m venv "$$scratch/venv"; \
	"$$scratch/venv/bin/pip" install --quiet --constraint requirements.txt "$$scratch"/*.whl; \
	env -u PYTHONPATH TEST_COMMAND="$$scratch/venv/bin/orikaeshi" $(BIN)/pytest tests/browser

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.installed

install-train: .venv/.installed
	$(PIP) -r requirements-train.txt

# Needs GNU gettext. Translate the new entries in config/locale, then run it again.
messages: .venv/.installed
	$(BIN)/orikaeshi makemessages --locale ja --no-location --no-obsolete --no-wrap --ignore tests --ignore build
	msgfmt --check --output-file config/locale/ja/LC_MESSAGES/django.mo config/locale/ja/LC_MESSAGES/django.po

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Orikaeshi needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Building .venv, which takes a few minutes the first time." >&2
	$(PYTHON) -m venv .venv
	$(PIP) -r requirements.txt
	$(PIP) --no-deps --editable .
	$(BIN)/python -m compileall -q config revision detection translation
	@touch $@

.venv/.dev: .venv/.installed requirements-dev.txt
	$(PIP) -r requirements-dev.txt
	@touch $@
