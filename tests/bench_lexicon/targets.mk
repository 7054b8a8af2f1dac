.PHONY: bench-lexicon

bench-lexicon: .venv/.dev servers  ## A large import during play, and look-ups; add real dictionaries as FILES="a.dix b.dix"
	$(BIN)/python -m tests.bench_lexicon.run $(FILES)
