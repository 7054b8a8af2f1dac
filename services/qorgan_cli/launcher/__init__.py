"""Runs the whole product on one machine: a private Postgres and NATS, and a process for each service."""
