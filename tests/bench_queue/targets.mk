.PHONY: bench-queue

bench-queue: .venv/.dev servers  ## Pair 10,000 waiting players, and start matches over HTTP
	$(BIN)/python -m tests.bench_queue.run $(RUNS)
