PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)

.PHONY: play play-web card test lint test-kills test-package test-browser test-webkit test-discovery test-install test-boot bench bench-server bench-legend bench-tour pictures hardware

play: $(VENV)/.play
	@$(BIN)/pocket-cricket play

play-web: $(VENV)/.play
	@$(BIN)/pocket-cricket play --open

# Writes dist/card/, whose contents go on a card's boot drive.
card:
	@$(PYTHON) systemd/make_card.py

# Bytecode is kept, or each child process would compile the game again.
test: $(VENV)/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Kills a child process at each write to the saves in turn.
test-kills: $(VENV)/.test
	$(BIN)/pytest -q -n auto tests/slow/check_kills.py

# Needs the package index, and installs what is committed.
test-package: $(VENV)/.test
	$(BIN)/pytest -q -n auto tests/slow/check_installed.py

test-browser: $(VENV)/.test $(VENV)/.browser
	$(BIN)/pytest -q tests/slow/check_browser.py

# Needs webkit2gtk-driver and xvfb, from apt.
test-webkit: $(VENV)/.test $(VENV)/.browser
	$(BIN)/pytest -q tests/slow/check_webkit.py

# Makes two network namespaces, and deletes them afterwards.
test-discovery: $(VENV)/.test $(VENV)/.browser
	$(AS_ROOT) $(BIN)/pytest -q -p no:cacheprovider tests/slow/check_discovery.py

# Builds a Debian root of its own under build/, and runs the installer there under real systemd.
test-install:
	$(AS_ROOT) tests/slow/system/run.sh install $(RELEASE)

# Boots that root under QEMU, with pins, a panel and a PiSugar. IMAGE names Raspberry Pi OS Lite, to use in its place.
test-boot: $(VENV)/.play
	$(AS_ROOT) env PYTHON=$(BIN)/python IMAGE="$(IMAGE)" tests/slow/system/run.sh boot $(RELEASE)

# Compiled first, as an installed copy is.
bench: $(VENV)/.play
	$(BIN)/python -m compileall -q pocket_cricket firmware benchmarks
	$(BIN)/python -m benchmarks.budgets

bench-legend: $(VENV)/.play
	$(BIN)/python -m benchmarks.legend

bench-tour: $(VENV)/.play
	$(BIN)/python -m benchmarks.tour

bench-server: $(VENV)/.play
	$(BIN)/python -m benchmarks.server

# Each step names what it needs from apt. The case follows the board.
hardware: $(VENV)/.hardware
	hardware/board/build
	hardware/board/build --self-test
	PYTHON=$(BIN)/python hardware/case/build
	$(BIN)/python -m hardware.paper

# Records the gallery, the phone and the README's film anew. Look at them before you commit.
pictures: $(VENV)/.test $(VENV)/.browser
	$(BIN)/pytest -q tests/ui/test_gallery.py tests/slow/check_browser.py::test_the_manuals_picture --record
	$(BIN)/pocket-cricket drive --seed 1561 --gif docs/demo.gif docs/demo.drive

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	@echo "Setting up $(VENV). This happens once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.browser $(VENV)/.hardware: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ $(VENV)/.play
