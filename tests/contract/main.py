"""Starts a server and a receiver of webhooks on loopback, and holds the server to its OpenAPI document."""

import argparse
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from server import environment, serving

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
BRIEF_SECONDS = 25
# With broken tokens or games every request would be refused, and the run would pass having tried nothing.
FEWEST_SUCCEEDING = 50


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def receiving() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as receiver:
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{receiver.server_port}"
        receiver.shutdown()


def check(binary: Path, seconds: int, seed: int, folder: Path) -> bool:
    log, succeeded = folder / "server.log", folder / "succeeded"
    succeeded.touch()
    env = environment(folder)
    with receiving() as receiver, serving(binary, log, env) as url:
        key = subprocess.check_output([binary, "key", "create", "contract"], env=env, text=True).strip()
        env |= {"CONTRACT_URL": url, "CONTRACT_KEY": key, "CONTRACT_RECEIVER": receiver, "CONTRACT_SEED": str(seed)}
        env |= {"CONTRACT_SUCCEEDED": str(succeeded), "PYTHONPATH": str(Path(__file__).resolve().parent)}
        env |= {"SCHEMATHESIS_HOOKS": "hooks", "PYTHONDONTWRITEBYTECODE": "1"}
        # Trying every boundary of every ruleset's orders takes minutes.
        phases = "fuzzing" if seconds <= BRIEF_SECONDS else "examples,coverage,fuzzing"
        command = [str(Path(sys.executable).with_name("schemathesis")), "run", f"{url}/openapi.json"]
        command += ["--checks", ",".join(CHECKS), "--phases", phases, "--max-time", str(seconds), "--seed", str(seed)]
        command += ["--suppress-health-check", "all", "--warnings", "off", "--no-shrink", "--max-redirects", "0"]
        status = subprocess.call(command, env=env, cwd=folder)
    operations = set(succeeded.read_text().split())
    print(f"{len(operations)} operations succeeded at least once, of which {FEWEST_SUCCEEDING} must.")
    # A step that fails in the background, such as a computer's move or a delivery, shows in no reply.
    print(errors := log.read_text(), end="")
    return status == 0 and len(operations) >= FEWEST_SUCCEEDING and not errors


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("seconds", type=int, nargs="?", default=BRIEF_SECONDS)
    parser.add_argument("seed", type=int, nargs="?", default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="sandtable-contract-") as folder:
        sys.exit(0 if check(arguments.binary.resolve(), arguments.seconds, arguments.seed, Path(folder)) else 1)
