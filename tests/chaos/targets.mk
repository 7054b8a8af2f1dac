# docs/reliability.md has the method. Pass options as ARGS="--seed 2 --faults 50 --moves 20000".
.PHONY: chaos overload

chaos: .venv/.dev servers
	$(BIN)/python -m tests.chaos.run $(ARGS)

overload: .venv/.dev servers
	$(BIN)/python -m tests.chaos.overload $(ARGS)
