.PHONY: bench-analytics

bench-analytics: .venv/.dev servers  ## Time the analytics service at 10,000 and 100,000 matches
	$(BIN)/python -m tests.bench_analytics.bench $(ARGS)
