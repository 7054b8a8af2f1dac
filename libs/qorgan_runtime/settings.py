"""Settings: `QORGAN_*` variables, over what a running `qorgan up` left in the data directory."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from qorgan_contracts.problems import Problem

PREFIX = "QORGAN_"
RUN_FILE = "run.json"
"""The variables that `up` gave its children, by which operator commands find it."""


class Settings(Struct, frozen=True, rename=lambda name: PREFIX + name.upper()):
    data_dir: str = ".qorgan"
    database_url: str | None = None
    nats_url: str | None = None
    """One URL, or a cluster's with commas between."""
    signing_key: Annotated[str, Meta(pattern="^[0-9a-fA-F]{64}$")] | None = None
    """The Ed25519 private key that signs endings and voids: 32 random bytes in hex."""
    trusted_keys: str = ""
    """Public keys of earlier signing keys, in hex with commas between, which audits still accept."""

    public_url: str = "http://127.0.0.1:8000"
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000
    listen_fd: int | None = None
    """A listening socket for the gateway to use in place of host and port."""
    health_port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    """Where a service answers /healthz, /readyz and /metrics, for a private network."""
    sql_port: Annotated[int, Meta(ge=1024, le=65535)] | None = None
    """Where, on 127.0.0.1, the Postgres of `up` admits the logins of `qorgan analytics reader add`."""
    trusted_proxies: str = ""
    """Addresses or networks, with commas between, whose X-Forwarded-For is believed."""

    turn_seconds: Annotated[int, Meta(ge=1, le=86_400)] = 90
    rate_limits: Literal["on", "off"] = "on"
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    telegram_bot_token: str | None = None
    telegram_api_url: str = "https://api.telegram.org"
    telegram_client_id: str | None = None
    telegram_client_secret: str | None = None
    telegram_issuer: str = "https://oauth.telegram.org"

    def __repr__(self) -> str:
        return "Settings(…)"  # Half of the fields are secrets.

    def required(self, name: str) -> str:
        value: str | None = getattr(self, name)
        if value is None:
            hint = f"Set {PREFIX}{name.upper()}, or point QORGAN_DATA_DIR at a running `qorgan up`"
            raise Problem(503, "not_configured", f"{hint} (none is running in {self.data_dir}).")
        return value


def from_variables(variables: Mapping[str, str]) -> Settings:
    try:
        return msgspec.convert(
            {name: value for name, value in variables.items() if value}, Settings, strict=False
        )
    except msgspec.ValidationError as error:
        raise Problem(400, "bad_setting", f"Bad setting: {error}".replace("$.", "")) from None


def load() -> Settings:
    run_file = Path(from_variables(os.environ).data_dir, RUN_FILE)
    running = msgspec.json.decode(run_file.read_bytes()) if run_file.exists() else {}
    return from_variables(running | {name: value for name, value in os.environ.items() if value})
