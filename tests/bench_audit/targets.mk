.PHONY: bench-audit

bench-audit: .venv/.dev servers  ## `match audit --all` and the dispute views; pass sizes as MATCHES="2000 20000"
	$(BIN)/python -m tests.bench_audit.run $(MATCHES)
