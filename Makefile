PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
ON_POSTGRES := tests/site/test_odd_values.py tests/site/test_privacy.py tests/accounts/test_entrance.py \
  $(addprefix tests/games/,clubs companions daily history moderation online memberships owners) \
  $(addprefix tests/games/,puzzles ranks ratings tournaments weekly) \
  $(addprefix tests/games/,coach/test_review.py live/test_scheduler.py tables/test_moves.py)

.PHONY: run test test-all test-postgres test-wheel test-image test-pins kernel lint bench constraints

# make run ARGS="--port 8001"
run: .venv/.run
	@$(BIN)/sevens $(ARGS)

test: kernel
	$(BIN)/pytest -n 2 $(ARGS)

# Also the slow tests, as CI does.
test-all: kernel
	$(BIN)/pytest -n 2 -m "" $(ARGS)

# The tests that depend on the database, again on a throwaway PostgreSQL server.
test-postgres: kernel
	$(BIN)/python -m tests.on_postgres -n 2 -m "" $(or $(ARGS),$(ON_POSTGRES))

# Installs into fresh environments, so it needs the package index. Only one: SOURCE=built
test-wheel: .venv/.dev
	$(BIN)/pytest tests/servers/installed.py -k "$(SOURCE)"

# Builds deploy/Dockerfile with buildah, so it needs root and the package index.
test-image: .venv/.dev
	$(BIN)/pytest tests/servers/image.py

# Compiled once here, or every server that the tests start would compile it.
kernel: .venv/.dev
	$(BIN)/python -m compileall -q accounts games rules_engine sevens_site
	$(BIN)/python -c 'from rules_engine.ai import warm_up; warm_up()'

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djhtml --tabwidth 2 --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Every benchmark in tests/bench, or one: make bench ARGS=history
bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ARGS)

# Pins what is installed in .venv, and keeps the pins that differ by platform.
constraints:
	{ grep '[#;]' constraints.txt; $(BIN)/python -m pip freeze --exclude-editable --exclude sevens \
	  $$(sed -n 's/^\([^=]*\)==.*;.*/--exclude \1/p' constraints.txt); } > .venv/constraints.txt
	mv .venv/constraints.txt constraints.txt

# Downloads the wheels for every supported system, so it needs the package index.
test-pins: .venv/.dev
	$(BIN)/python -m tests.platforms

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Sevens needs Python 3.11 or newer: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Sevens into .venv…"
	@$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run
