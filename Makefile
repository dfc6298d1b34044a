PYTHON ?= $(shell command -v python3.14 || command -v python3)
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
INSTALL := $(PIP) install --quiet --constraint constraints.txt
GENSIM := PIP_CONSTRAINT=constraints.txt $(BIN)/regwatch install-gensim
TORCH := $(shell grep -o 'torch==[0-9.]*' pyproject.toml)

.PHONY: run test lint install benchmarks-install

run: install
	$(BIN)/regwatch serve --port $(PORT)

test: .venv/.with-test
	$(GENSIM)
	$(BIN)/pytest --numprocesses 2 $(ARGS)

lint: .venv/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.installed
	@test -e .venv/.gensim-tried || $(GENSIM) \
		|| echo "All but training from scratch works without gensim. To try again: $(BIN)/regwatch install-gensim"
	@touch .venv/.gensim-tried

benchmarks-install: .venv/.with-test .venv/.with-benchmarks
	$(GENSIM)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 14) or sys.exit("regwatch needs Python 3.14 or later: make PYTHON=/path/to/python3.14")'
	$(PYTHON) -m venv .venv

# On Linux, PyPI's torch brings gigabytes of CUDA, so try the CPU build first.
# Where pip has been told where to look, it looks only there.
.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@$(BIN)/python -c 'import sys; sys.version_info >= (3, 14) or sys.exit("This .venv has an older Python than 3.14. Delete it, and run make again.")'
	@echo "Installing into .venv; the first time takes a few minutes."
	@if [ "$$(uname)" = Linux ] && ! $(PIP) config list | grep -E 'index-url|find-links|no-index' >/dev/null; then \
		$(INSTALL) --no-deps --retries 1 --index-url https://download.pytorch.org/whl/cpu $(TORCH) \
			|| echo "The CPU build of torch could not be had, so PyPI's is used."; \
	fi
	$(INSTALL) --editable .
	@touch $@

.venv/.with-%: .venv/.installed
	$(INSTALL) --editable '.[$*]'
	@touch $@
