"""Python clients made by the two usual generators, behind one interface."""

import importlib
import json
import subprocess
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx


@dataclass
class Exchange:
    """One call: the bytes that crossed the wire, and what the client made of the reply."""

    sent: bytes
    received: bytes
    parsed: Any


class Generated(ABC):
    package: str

    def __init__(self, document: Path, url: str) -> None:
        self.url = url
        self.operations = {
            operation["operationId"]: operation
            for item in json.loads(document.read_bytes())["paths"].values()
            for operation in item.values()
        }
        made = subprocess.run(self.command(document), cwd=document.parent, capture_output=True, text=True, check=False)
        if made.returncode:
            sys.exit(made.stdout + made.stderr)
        importlib.invalidate_caches()

    def load(self, module: str) -> Any:
        return importlib.import_module(f"{self.package}.{module}")

    def model(self, name: str, value: Any) -> Any:
        """An object of the client's class for a schema."""
        return getattr(self.load("models"), name).from_dict(value)

    @abstractmethod
    def command(self, document: Path) -> list[str]: ...

    @abstractmethod
    def function(self, operation: str, token: str | None = None) -> Any: ...

    @abstractmethod
    def call(self, operation: str, token: str | None, body: Any = None, **parameters: Any) -> Exchange: ...


class OpenapiPythonClient(Generated):
    package = "by_openapi_python_client"

    def command(self, document: Path) -> list[str]:
        # The hooks only format the code.
        config = document.with_name("config.json")
        config.write_text('{"post_hooks": []}')
        options = ["--meta", "none", "--output-path", self.package, "--config", str(config)]
        return ["openapi-python-client", "generate", "--path", str(document), *options]

    def function(self, operation: str, token: str | None = None) -> Any:
        return self.load(f"api.{self.operations[operation]['tags'][0]}.{operation}").sync_detailed

    def call(self, operation: str, token: str | None, body: Any = None, **parameters: Any) -> Exchange:
        if body is not None:
            parameters["body"] = self.load("types").File(body) if isinstance(body, bytes) else body
        requests: list[httpx.Request] = []
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        hooks = {"request": [requests.append]}
        with httpx.Client(base_url=self.url, headers=headers, event_hooks=hooks, verify=False, timeout=60) as http:
            reply = self.function(operation)(
                client=self.load("client").Client(self.url).set_httpx_client(http), **parameters
            )
        assert reply.status_code < 300, f"{operation}: {reply.content}"
        # It parses no picture, and leaves the bytes in `content`.
        is_picture = reply.headers.get("content-type", "").startswith("image/")
        return Exchange(requests[0].content, reply.content, reply.content if is_picture else reply.parsed)


class OpenapiGenerator(Generated):
    package = "by_openapi_generator"
    sent: Any = None

    def command(self, document: Path) -> list[str]:
        only_code = "apis,models,supportingFiles,apiTests=false,modelTests=false,apiDocs=false,modelDocs=false"
        options = ["--generator-name", "python", "--package-name", self.package, "--global-property", only_code]
        return ["openapi-generator-cli", "generate", "--input-spec", str(document), *options]

    def function(self, operation: str, token: str | None = None) -> Any:
        client = self.load("api_client").ApiClient(
            self.load("configuration").Configuration(self.url, access_token=token)
        )
        send = client.rest_client.pool_manager.request

        def record(*arguments: Any, **options: Any) -> Any:
            self.sent = options.get("body")
            return send(*arguments, **options)

        client.rest_client.pool_manager.request = record
        api = getattr(self.load("api"), f"{self.operations[operation]['tags'][0].title()}Api")(client)
        return getattr(api, f"{operation}_with_http_info")

    def call(self, operation: str, token: str | None, body: Any = None, **parameters: Any) -> Exchange:
        arguments = [parameters.pop("id")] if "id" in parameters else []
        reply = self.function(operation, token)(*arguments, *([] if body is None else [body]), **parameters)
        return Exchange(self.sent.encode() if isinstance(self.sent, str) else self.sent, reply.raw_data, reply.data)
