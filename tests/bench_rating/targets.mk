.PHONY: bench-rating

bench-rating: .venv/.dev servers  ## Rebuild, leaderboard and accuracy; pass a smaller size as RESULTS=100000
	$(BIN)/python -m tests.bench_rating.run $(RESULTS)
