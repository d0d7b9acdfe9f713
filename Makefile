PYTHON ?= python3
BIN := .venv/bin
# Empty for a Python that is too old. Another Python means another stamp, and so a new .venv.
STAMP := $(shell $(PYTHON) -c "import sys, zlib; sys.version_info < (3, 11) or \
	print('.venv/.python-%08x' % zlib.crc32((sys.version + sys.base_prefix).encode()))")
ifeq ($(STAMP),)
$(error $(PYTHON) is not Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12)
endif

.PHONY: demo test test-training lint

demo: .venv/.installed
	$(BIN)/spacy-lfis annotate corpora/demo.txt

test: .venv/.installed-dev
	$(BIN)/python -m pytest $(PYTEST_ARGS)

# In an environment of its own, since spaCy is slow to import wherever it finds PyTorch.
test-training: .venv-train/.installed
	.venv-train/bin/python -m pytest recipes/tests $(PYTEST_ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(STAMP):
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/.installed: $(STAMP) setup.cfg
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-dev: $(STAMP) setup.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python scripts/install_model.py
	touch .venv/.installed $@

.venv-train/.installed: setup.cfg
	$(PYTHON) -m venv --clear .venv-train
	.venv-train/bin/python -m pip install --quiet --editable ".[train]" torch==2.13.0 pytest
	.venv-train/bin/python scripts/install_model.py
	touch $@
