PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

BIOME := @biomejs/biome@2.6.12

.PHONY: app demo test lint-scripts bench

demo: .venv/installed
	@$(BIN)/morale demo

test: .venv/installed-dev lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -q -n 2

lint-scripts:
ifneq ($(shell command -v npx)$(MORALE_REQUIRE_TOOLS),)
	npx --yes $(BIOME) lint --error-on-warnings
else
	@echo "Node is not on PATH, so the page's scripts were not linted."
endif

app: .venv/pyvenv.cfg
	$(BIN)/python -m app.build dist/app

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.run $(ONLY)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -e .
	@echo > $@

.venv/installed-dev: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -e ".[dev]"
	@echo > $@
