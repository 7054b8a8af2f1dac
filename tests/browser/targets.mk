LINTS += lint-web
.PHONY: lint-web pictures

test: node_modules/.package-lock.json

lint-web: node_modules/.package-lock.json  ## Check the JSDoc types of the pages
	node_modules/.bin/tsc

node_modules/.package-lock.json: package.json package-lock.json
	@npm ci --no-audit --no-fund --loglevel=error

pictures: .venv/.dev servers browser  ## Retake the game's pictures in docs/images; ARGS="--sheets DIR" shows every screen
	$(BIN)/python -m tests.browser.pictures $(ARGS)

.PHONY: console-pictures
console-pictures: .venv/.dev servers browser  ## Retake the console's pictures; ARGS="--pages DIR" shows every page
	$(BIN)/python -m tests.browser.console_pictures $(ARGS)
