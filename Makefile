# The tasks are in make.py, which also runs where there is no `make`. `make help` lists them.

PYTHON ?= python3
TASKS := demo test test-slow docs fuzz installs lowest lint format bench baseline simulations \
	strength train build clean help
SETTINGS := BENCH FUZZ GAME GAMES OUT SEED STRENGTH TESTS
given = $(if $(filter command,$(origin $1)),"$1=$$$1")

.PHONY: $(TASKS)
.NOTPARALLEL:

$(TASKS):
	@command -v $(PYTHON) >/dev/null || \
		{ echo "Python is missing: install 3.10 or later (https://www.python.org/downloads/)," \
		"or name yours: make PYTHON=/path/to/python" >&2; exit 1; }
	@$(PYTHON) make.py $@ $(foreach name,$(SETTINGS),$(call given,$(name)))
