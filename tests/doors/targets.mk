.PHONY: fuzz backup-fixture
FUZZ_EXAMPLES ?= 100
FUZZ_SEED ?= 2

fuzz: .venv/.dev servers  ## Send generated requests and frames; choose FUZZ_EXAMPLES for each route, and FUZZ_SEED
	FUZZ_EXAMPLES=$(FUZZ_EXAMPLES) FUZZ_SEED=$(FUZZ_SEED) $(BIN)/pytest --timeout 0 --verbose -rP tests/doors/test_fuzz.py

backup-fixture: .venv/.dev servers  ## Store a small backup of today's format, as in NAME=backup-v2
	$(BIN)/python -m tests.doors.make_backup tests/fixtures/$(or $(NAME),backup-v1).zip
