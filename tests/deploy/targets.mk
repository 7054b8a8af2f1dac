COMPOSE ?= docker compose

.PHONY: check-deploy
check-deploy: .venv/.dev servers  ## Needs helm and Compose, but no Docker engine
	env $$(deploy/new-env.sh) $(COMPOSE) --profile '*' config --quiet
	helm lint deploy/helm/qorgan
	helm template qorgan deploy/helm/qorgan >/dev/null
	$(BIN)/pytest -s tests/deploy/check_cluster.py
