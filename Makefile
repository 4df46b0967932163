PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
WORKERS ?= 2
# The tests start the sender hundreds of times.
unexport PYTHONDONTWRITEBYTECODE
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile

.PHONY: install demo test test-slow test-mysql test-trino test-new-dbt lint lock

install: $(INSTALLED)

# Even an editable install copies the dbt types.
$(INSTALLED): requirements.lock pyproject.toml sender/tools/dbt_pickpost.py $(wildcard sender/warehouse/dbt_types/*.py)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --no-deps --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

demo: install
	$(BIN)/sender demo

test: install
	$(PYTEST) -m "not slow and not mysql and not trino"

test-slow: install
	$(PYTEST) -m "slow and not mysql and not trino"

test-mysql: install
	$(PYTEST) -m mysql

test-trino: install
	$(BIN)/pytest -m trino

# The day dbt-mysql moves on, so can we. The sender's plugin comes from this checkout, without its pins.
test-new-dbt:
	$(PYTHON) -m venv $(VENV)-new-dbt
	$(VENV)-new-dbt/bin/pip install --quiet 'dbt-core~=1.11.0' 'dbt-duckdb~=1.11.0' 'duckdb<2' filelock pyarrow sqlalchemy
	scripts/build_twice.sh $(abspath $(VENV)-new-dbt/bin/dbt)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/dbt
	$(BIN)/sqlfluff lint --dialect sqlite sender/push

# Needs uv.
lock:
	uv pip compile --quiet pyproject.toml --group dev --extra trino --universal --python-version 3.10 \
		--no-header --no-annotate --output-file requirements.lock
