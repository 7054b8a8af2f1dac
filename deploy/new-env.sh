#!/bin/sh
# Prints fresh secrets for docker-compose.yml: (umask 077; deploy/new-env.sh > .env)
set -eu
for name in POSTGRES_PASSWORD NATS_TOKEN QORGAN_SIGNING_KEY GRAFANA_PASSWORD; do
    # NATS would read a token that begins with a digit as a number.
    echo "$name=a$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n' | cut -c2-)"
done
