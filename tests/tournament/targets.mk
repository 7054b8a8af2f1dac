.PHONY: tournament tune

tournament: .venv/.dev  ## Measure the bots' strength and CPU; pass options as ARGS="--seed 500"
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.tournament.run $(ARGS)

tune: .venv/.dev  ## Fit the bots' evaluation to self-play, and print its weights
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.tournament.tune $(ARGS)
