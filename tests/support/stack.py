"""The product as its users run it: `qorgan up`, and operator commands beside it."""

import csv
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

QORGAN = str(Path(sys.executable).with_name("qorgan"))


class Stack:
    """Keyword arguments are settings, as in `turn_seconds=2`; upper-case ones are other variables.

    Without `database_url` and `nats_url` it runs private servers, which a test may kill.
    """

    def __init__(self, data_dir, replicas="", **settings):
        self.data_dir, self.replicas, self.port = Path(data_dir), replicas, 0
        self.log = self.data_dir.with_suffix(".log")
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("QORGAN_")
        }
        self.environment["QORGAN_DATA_DIR"] = str(data_dir)
        self._for_up = {
            n if n.isupper() else f"QORGAN_{n.upper()}": str(value) for n, value in settings.items()
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """A restart takes the same port."""
        command = [
            QORGAN,
            "up",
            "--port",
            str(self.port),
            *(["--replicas", self.replicas] if self.replicas else []),
        ]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, env=self.environment | self._for_up, stdout=subprocess.PIPE, stderr=log, text=True
            )
        ready = re.search(r"ready at (http://\S+:(\d+))", self.process.stdout.readline())
        assert ready, self.log.read_text()
        self.url, self.port = ready[1], int(ready[2])
        self.variables = json.loads((self.data_dir / "run.json").read_text())
        self.database_url, self.nats_url = (
            self.variables["QORGAN_DATABASE_URL"],
            self.variables["QORGAN_NATS_URL"],
        )
        return self

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def processes(self, name):
        """The live processes of a service, or of "postgres" or "nats"."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                words = child.cmdline()
                if words and (
                    words[-2:] == ["serve", name] or Path(words[0]).name in (name, f"{name}-server")
                ):
                    found.append(child)
        return found

    def kill_everything(self):
        top = psutil.Process(self.process.pid)
        for process in (top, *top.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.communicate()

    def cli(self, *arguments, status=0):
        done = subprocess.run(
            [QORGAN, *map(str, arguments)], env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def playable_words(self, but_not=None):
        """Leaves out those with the mark `but_not`."""
        rows = csv.DictReader(self.cli("lexicon", "export").stdout.splitlines(), delimiter="\t")
        return [row["word"] for row in rows if row["mark"] != but_not]

    def is_healthy(self):
        return subprocess.run([QORGAN, "status"], env=self.environment, capture_output=True).returncode == 0
