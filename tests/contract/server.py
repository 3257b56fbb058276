"""Runs the binary on loopback, with a database of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def environment(folder: Path) -> dict[str, str]:
    """Leaves out the developer's own settings and database."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("SANDTABLE_", "DATABASE_URL"))}
    return env | {"SANDTABLE_DATA_DIR": str(folder / "data"), "SANDTABLE_LOG": "error", "no_proxy": "127.0.0.1"}


@contextmanager
def serving(binary: Path, log: Path, env: dict[str, str]) -> Iterator[str]:
    command = [str(binary), "serve", "--listen", "127.0.0.1:0", "--no-rate-limit", "--allow-private-webhooks"]
    with log.open("w") as errors, subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=errors) as server:
        try:
            announcement = server.stdout.readline().decode() if server.stdout else ""
            if "serving at" not in announcement:
                sys.exit(f"The server did not start:\n{log.read_text()}")
            yield announcement.split()[-1]
        finally:
            server.terminate()
