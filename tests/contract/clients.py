"""Generates clients from the server's OpenAPI document, and checks that they lose no route and no field."""

import json
import re
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar

import httpx

from generators import Generated, OpenapiGenerator, OpenapiPythonClient
from server import environment, serving

PLAIN: dict[str, Any] = {
    "date-time": "2031-05-04T10:00:00Z",
    "uuid": "00000000-0000-4000-8000-000000000001",
    "string": "word",
    "integer": 30,
    "number": 1.5,
    "boolean": True,
}
TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)")


def samples(schema: Any, named: Any) -> list[Any]:
    """Values that between them have every field, variant and word of a schema."""
    if "$ref" in schema:
        return samples(named[schema["$ref"].rpartition("/")[2]], named)
    if union := schema.get("oneOf") or schema.get("anyOf"):
        return [value for variant in union for value in samples(variant, named)]
    if "enum" in schema:
        return list(schema["enum"])
    if schema.get("type") == "array":
        return [[item] * schema.get("minItems", 1) for item in samples(schema["items"], named)]
    if "allOf" in schema:
        parts = [samples(part, named) for part in schema["allOf"]]
    elif "properties" in schema:
        parts = [[{field: value} for value in samples(each, named)] for field, each in schema["properties"].items()]
    elif schema["type"] == "object":
        return [{"key": value} for value in samples(schema.get("additionalProperties") or {"type": "string"}, named)]
    else:
        return [schema.get("maximum", PLAIN.get(schema.get("format"), PLAIN[schema["type"]]))]
    count = max(map(len, parts))
    return [{field: value for part in parts for field, value in part[at % len(part)].items()} for at in range(count)]


def comparable(value: Any) -> Any:
    """JSON, from JSON or from a client's objects, with each time in one spelling."""
    if hasattr(value, "to_dict"):
        return comparable(value.to_dict())
    if isinstance(value, dict):
        return {field: comparable(each) for field, each in value.items()}
    if isinstance(value, list):
        return [comparable(each) for each in value]
    if isinstance(value, str) and TIME.fullmatch(value):
        return datetime.fromisoformat(value)
    return str(value) if hasattr(value, "urn") else value


class Checks(unittest.TestCase):
    clients: ClassVar[list[Generated]]
    schemas: ClassVar[Any]
    maxDiff = None

    def call(self, client: Generated, operation: str, token: str | None = None, body: Any = None, **rest: Any) -> Any:
        """The client's object for a reply, which must have all that the server sent."""
        exchange = client.call(operation, token, body, **rest)
        self.assertEqual(comparable(exchange.parsed), comparable(json.loads(exchange.received)), operation)
        return exchange.parsed

    def test_every_route_has_a_function(self) -> None:
        for client in self.clients:
            for operation in client.operations:
                with self.subTest(client.package, operation=operation):
                    self.assertTrue(callable(client.function(operation)))

    def test_every_field_of_every_object_is_kept(self) -> None:
        objects = [name for name, schema in self.schemas.items() if "properties" in schema or "allOf" in schema]
        for client in self.clients:
            for name in objects:
                with self.subTest(client.package, schema=name):
                    for value in samples(self.schemas[name], self.schemas):
                        model = client.model(name, value)
                        self.assertEqual(comparable(model), comparable(value))
                        # A field that the class lacks would survive here, out of reach of its name.
                        self.assertFalse(getattr(model, "additional_properties", None))

    def test_every_field_of_every_rulesets_orders_is_kept(self) -> None:
        unions = [name for name, schema in self.schemas.items() if "discriminator" in schema]
        rulesets_orders = [name for name in unions if re.fullmatch(".+Order", name)]
        self.assertIn("HouterOrder", rulesets_orders)
        for client in self.clients:
            for name in rulesets_orders:
                with self.subTest(client.package, schema=name):
                    answer = {"prompt": "p1", "orders": samples(self.schemas[name], self.schemas)}
                    self.assertEqual(comparable(client.model("Answer", answer)), answer)

    def test_variants_have_readable_names(self) -> None:
        for client in self.clients:
            names = dir(client.load("models"))
            self.assertLessEqual({"OrderMove", "HouterOrderMove", "FieldOneOf", "YouPlayer"}, set(names))
            self.assertEqual([name for name in names if re.search(r"(Type|OneOf|AnyOf)\d", name)], [])

    def test_files_are_sent_and_pictures_fetched(self) -> None:
        toml = (Path(__file__).parents[2] / "scenarios/belmont-island.toml").read_bytes()
        for client in self.clients:
            with self.subTest(client.package):
                scenario = self.call(client, "upload_scenario", body=toml)
                game = self.call(client, "create_game", body=client.model("NewGame", {"scenario": scenario.id}))
                self.assertEqual(client.call("get_board_png", None, id=game.id).parsed[:4], b"\x89PNG")
                made = self.call(client, "create_convention", body=client.model("NewConvention", {"name": "Spring"}))
                roster = self.call(client, "put_roster", made.organiser_token, b"Ann\nBea", id=made.id)
                self.assertEqual([player.name for player in roster.players], ["Ann", "Bea"])

    def test_every_game_is_played_to_its_end(self) -> None:
        for client in self.clients:
            scenarios = self.call(client, "list_scenarios").scenarios
            self.assertGreaterEqual(len(scenarios), 5)
            for scenario in scenarios:
                with self.subTest(client.package, scenario=scenario.id):
                    self.play(client, scenario)

    def play(self, client: Generated, scenario: Any) -> None:
        seats = [{"side": side, "claim": True} for side in scenario.sides]
        game = self.call(client, "create_game", body=client.model("NewGame", {"scenario": scenario.id, "seats": seats}))
        tokens = {seat.id: seat.token for seat in game.seats}
        # Menus are large, so each seat reads them once for each kind of prompt.
        seen = set()
        while not (view := self.call(client, "get_view", id=game.id)).result:
            seat = view.waiting_for[0]
            if (seat, view.phase) not in seen:
                seen.add((seat, view.phase))
                self.call(client, "get_view", tokens[seat], id=game.id)
                self.call(client, "get_choices", tokens[seat], id=game.id)
            suggestion = client.call("get_suggestion", tokens[seat], id=game.id)
            orders = client.call("send_orders", tokens[seat], suggestion.parsed, id=game.id)
            self.assertEqual(json.loads(orders.sent), json.loads(suggestion.received))
        self.call(client, "get_record", id=game.id)


def main(binary: Path, folder: Path) -> bool:
    with serving(binary, folder / "server.log", environment(folder)) as url:
        document = folder / "openapi.json"
        document.write_bytes(httpx.get(f"{url}/openapi.json", trust_env=False, timeout=60).content)
        sys.path.append(str(folder))
        with ThreadPoolExecutor() as pool:
            Checks.clients = list(pool.map(lambda make: make(document, url), [OpenapiPythonClient, OpenapiGenerator]))
        Checks.schemas = json.loads(document.read_bytes())["components"]["schemas"]
        return unittest.main(argv=sys.argv[:1] + sys.argv[2:], exit=False, verbosity=2).result.wasSuccessful()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="sandtable-clients-") as scratch:
        sys.exit(0 if main(Path(sys.argv[1]).resolve(), Path(scratch)) else 1)
