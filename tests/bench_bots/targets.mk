.PHONY: bench-bots

bench-bots: .venv/.dev servers  ## People's moves beside 20 hard matches, and the bot's memory over 10,000
	$(BIN)/python -m tests.bench_bots.bench $(ARGS)
