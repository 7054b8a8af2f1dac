# Run benchmarks on a machine that is doing nothing else. docs/performance.md has the method.
RUNS ?= 3
CROWD_SECONDS ?= 300

.PHONY: bench bench-crowd bench-timeouts bench-growth bench-replicas

bench: .venv/.dev servers tests/bench/peer/node_modules
	$(BIN)/python -m tests.bench.moves $(RUNS)

bench-crowd: .venv/.dev servers
	$(BIN)/python -m tests.bench.crowd $(RUNS) $(CROWD_SECONDS)

bench-timeouts bench-growth bench-replicas: bench-%: .venv/.dev servers
	$(BIN)/python -m tests.bench.$* $(RUNS)

tests/bench/peer/node_modules: tests/bench/peer/package-lock.json
	cd tests/bench/peer && npm ci --silent && touch node_modules
