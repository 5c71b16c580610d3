PYTHON ?= python3
BIN := .venv/bin

.PHONY: run setup check test lint drill upgrade bench messages lock

run: .venv/run.stamp
	@$(BIN)/pbem serve $(ARGS)

setup: .venv/run.stamp
	@$(BIN)/pbem setup $(ARGS)

# The tests start many processes, each of which would compile the sources anew without bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --dist worksteal

check: lint
	PBEM_TEST_WITHOUT_PROGRAMS=1 $(PYTEST) -n auto -q -rfE $(ARGS)

test: .venv/dev.stamp
	$(PYTEST) -n 2 $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

drill: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m tests.drill $(ARGS)

upgrade: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m tests.upgrade $(ARGS)

bench: .venv/dev.stamp .venv/bench.stamp
	$(BIN)/python -m bench $(ARGS)

# Brings the German catalogue in line with the sources; new entries are left empty.
messages: .venv/dev.stamp
	$(BIN)/pybabel -q extract -F pbem/locale/sources.cfg -k N_ --no-location -o .venv/messages.pot .
	$(BIN)/pybabel -q update -i .venv/messages.pot -o pbem/locale/de.po -l de \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date -w 100

LOCK := uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
lock:
	$(LOCK) -o requirements/run.txt
	$(LOCK) -c requirements/run.txt --extra dev -o requirements/dev.txt
	$(LOCK) -c requirements/run.txt --extra bench -o requirements/bench.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -r $<
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@
