"""The peer, on a Postgres of its own with the same settings and the same kind of socket."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from qorgan_cli.launcher.nats import free_port
from qorgan_cli.launcher.postgres import Postgres


def run_colyseus(storage, think_ms=0):
    with tempfile.TemporaryDirectory() as folder:
        postgres = Postgres(Path(folder, "postgres"))
        try:
            postgres.start()
            postgres.wait_until_ready()
            variables = {
                "PG_URL": postgres.url.replace("@/", "@localhost/"),
                "PG_PID": str(postgres.process.pid),
                "PORT": str(free_port()),
                "THINK_MS": str(think_ms),
                "SECONDS_MEASURED": "6",
            }
            output = subprocess.check_output(
                ["node", "colyseus.js", storage],
                cwd=Path(__file__).with_name("peer"),
                env=os.environ | variables,
            )
            postgres.process.terminate()  # This signal lets the peer's sessions end by themselves.
            postgres.process.wait(10)
        finally:
            postgres.stop()
            postgres.remove_socket()
    figures = json.loads(output.splitlines()[-1])
    assert not figures["stalled_matches"]
    return {name: figures[name] for name in ("moves_per_s", "p50_ms", "p99_ms")} | {
        "cpu_us": figures["server_cpu_us_per_move"]
    }
