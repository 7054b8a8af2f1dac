.PHONY: bench-routes

bench-routes: .venv/.dev servers  ## Time every route and command, on a small and a large installation
	$(BIN)/python -m tests.bench_routes.run $(RUNS)
