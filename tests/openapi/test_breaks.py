"""Makes each kind of change to the first release's document. The check must name every break, and pass the rest."""

import contextlib
import io
import json
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from breaks import CURRENT, FROZEN, find_breaks, main
from schemas import Json, label

FIRST = FROZEN[0]
GONE = object()
TEXT = {"type": "string"}
CREATE = "paths|/v1/games|post"
EVENTS = "paths|/v1/games/{id}/events|get"
FEED = "paths|/v1/feed|get"
SCHEMA = "components|schemas"

# Where, the new value or a function of the old one, and words from the complaint.
BREAKS: list[tuple[str, Any, str]] = [
    ("paths|/v1/feed", GONE, "GET /v1/feed: is gone"),
    (CREATE, GONE, "POST /v1/games: is gone"),
    (f"{CREATE}|operationId", "make_game", "operationId was"),
    (f"{CREATE}|security", [{"api_key": []}], "no longer takes a caller with no token"),
    (f"{FEED}|security", [{"host_token": []}], "no longer takes api_key"),
    ("components|securitySchemes|api_key|scheme", "basic", "no longer takes api_key"),
    (f"{EVENTS}|parameters|after", GONE, "query after: is gone"),
    (f"{EVENTS}|parameters|after|required", True, "query after: is now required"),
    (f"{EVENTS}|parameters", lambda old: [*old, {"in": "query", "name": "x", "required": True}], "x: is now required"),
    (f"{FEED}|parameters|wait|schema|maximum", 10, "maximum was 25"),
    (f"{FEED}|parameters|wait|schema|minimum", 1, "minimum was 0"),
    (f"{FEED}|parameters|wait|schema|default", 5, "default was 20"),
    (f"{FEED}|parameters|wait|schema|type", "string", "type was integer"),
    (f"{CREATE}|parameters|Idempotency-Key|schema|pattern", "^[a-z]+$", "pattern was"),
    (f"{CREATE}|requestBody", GONE, "body: is gone"),
    (f"{CREATE}|requestBody|content|application/json", GONE, "application/json: is gone"),
    (f"{FEED}|requestBody", {"required": True, "content": {}}, "body: is now required"),
    (f"{CREATE}|responses|201", GONE, "201: is gone"),
    (f"{CREATE}|responses|202", {}, "202: is a new status"),
    (f"{CREATE}|responses|429|headers|Retry-After", GONE, "Retry-After: is gone"),
    (f"{FEED}|responses|200|content|application/json|schema", {"$ref": "#/components/schemas/View"}, "cursor: is gone"),
    (f"{SCHEMA}|NewGame|properties|umpire", GONE, "NewGame (sent).umpire: is gone"),
    (f"{SCHEMA}|NewGame|required", ["scenario", "name"], "NewGame (sent).name: is now required"),
    (f"{SCHEMA}|NewGame|properties|name|maxLength", 40, "maxLength was 80"),
    (f"{SCHEMA}|NewGame|properties|name|enum", ["Salute"], "enum was absent"),
    (f"{SCHEMA}|NewGame|properties|name|not", {"enum": ["Salute"]}, "not was absent"),
    (f"{SCHEMA}|NewGame|properties|seats|maxItems", 2, "maxItems was absent"),
    (f"{SCHEMA}|NewGame|properties|scenario|maxLength", 2, "maxLength was absent"),
    (f"{SCHEMA}|Metadata|additionalProperties", False, "no longer allows additionalProperties"),
    (f"{SCHEMA}|OnTimeout|enum", ["hold", "computer"], "the value forfeit is gone"),
    (f"{SCHEMA}|HouterOrder|oneOf|hold", GONE, "HouterOrder (sent): hold is gone"),
    (f"{SCHEMA}|HouterOrder|oneOf|move|properties|to", GONE, "HouterOrder (sent)[move].to: is gone"),
    (f"{SCHEMA}|Order|anyOf|SantiagoOrder", GONE, "Order (sent): scuttle is gone"),
    (f"{SCHEMA}|Destination|oneOf|Word", GONE, "Destination (sent): string is gone"),
    (f"{SCHEMA}|Assignment|oneOf", lambda old: old[:1], "to_seat: is gone"),
    (f"{SCHEMA}|View|properties|turn", GONE, "View (received).turn: is gone"),
    (f"{SCHEMA}|View|required", [], "View (received).seq: may now be absent"),
    (f"{SCHEMA}|View|properties|turn|type", ["integer", "null"], "type was integer"),
    (f"{SCHEMA}|View|properties|turn|type", "number", "type was integer"),
    (f"{SCHEMA}|View|properties|turn|format", "int64", "format was int32"),
    (f"{SCHEMA}|View|properties|turn|minimum", GONE, "minimum was 0"),
    (f"{SCHEMA}|View|properties|seq", lambda old: {"oneOf": [old, {"type": "null"}]}, "seq: may now be null"),
    (f"{SCHEMA}|View|properties|waiting_for|items", {"type": "integer"}, "waiting_for.items: type was string"),
    (f"{SCHEMA}|View|properties|pieces|additionalProperties", TEXT, "pieces.additionalProperties"),
    (f"{SCHEMA}|HouterPieceFacts|properties|cargo", GONE, "HouterPieceFacts (received).cargo: is gone"),
    (f"{SCHEMA}|PieceFacts|allOf|HouterPieceFacts", GONE, "Piece (received).cargo: is gone"),
    (f"{SCHEMA}|Status|enum", ["playing", "paused", "over"], "the value finished is gone"),
    (f"{SCHEMA}|Problem|properties|code", GONE, "Problem (received).code: is gone"),
    (f"{SCHEMA}|ClientFrame|oneOf|hello|required", ["type", "token"], "[hello].token: is now required"),
    (f"{SCHEMA}|ServerFrame|oneOf|ack|required", ["type"], "[ack].seq: may now be absent"),
    (f"{SCHEMA}|ConventionFrame|oneOf|table", GONE, "table is gone"),
    (f"{SCHEMA}|WebhookPayload|properties|timestamp", GONE, "timestamp: is gone"),
    (f"{SCHEMA}|WebhookPayload", GONE, "WebhookPayload: is gone"),
]

# The same, in the current document, whose unions have another shape than the first release gave them.
RESHAPED_BREAKS: list[tuple[str, Any, str]] = [
    (f"{SCHEMA}|Order|oneOf|OrderScuttle", GONE, "Order (sent): scuttle is gone"),
    (f"{SCHEMA}|OrderMove|properties|throttle", GONE, "Order (sent)[move].throttle: is gone"),
    (f"{SCHEMA}|OrderMove|properties|spacing", GONE, "Order (received)[move].spacing: is gone"),
    (f"{SCHEMA}|OrderMove|properties|shape|enum", ["line", "column"], "[move].shape: the value limbered is gone"),
    (f"{SCHEMA}|OrderMove|required", ["type", "to"], "Order (sent)[move].to: is now required"),
    (f"{SCHEMA}|OrderCharge|required", ["type"], "Order (received)[charge].target: may now be absent"),
    (f"{SCHEMA}|OrderFire|properties|target|type", ["string", "null"], "[fire].target: may now be null"),
    (f"{SCHEMA}|HouterOrderMove|properties|branch", GONE, "HouterOrder (sent)[move].branch: is gone"),
    (f"{SCHEMA}|Field|oneOf|FieldFlag", GONE, "Field (received): flag is gone"),
    (f"{SCHEMA}|FieldPoint|properties|name", GONE, "Field (received)[point].name: is gone"),
    (f"{SCHEMA}|FieldNumber|required", ["takes", "name", "text"], "[number].max: may now be absent"),
    (f"{SCHEMA}|TakesPoint|properties|reach", GONE, "Takes (received)[point].reach: is gone"),
    (f"{SCHEMA}|AssignmentToSeat|properties|to_seat", {"type": "integer"}, "to_seat: type was string"),
    (f"{SCHEMA}|Event|allOf", lambda old: [{"properties": {"text": {"maxLength": 1}}}, *old], "allOf was absent"),
    (f"{SCHEMA}|Event|allOf", lambda old: [*old, {"additionalProperties": False}], "allOf was absent"),
]

NEW_KIND = {"type": "object", "required": ["type"], "properties": {"type": TEXT | {"enum": ["new"]}}}
ADDITIONS: list[tuple[str, Any]] = [
    ("paths|/v1/new", {"get": {"operationId": "new", "responses": {}}}),
    (f"{CREATE}|summary", "Other words"),
    (f"{CREATE}|responses|402", {}),
    (f"{FEED}|security", lambda old: [*old, {"host_token": []}]),
    (f"{FEED}|parameters", lambda old: [{"in": "query", "name": "new", "schema": TEXT}, *old]),
    (f"{FEED}|parameters|wait|schema|maximum", 60),
    (f"{SCHEMA}|NewGame|description", "Other words"),
    (f"{SCHEMA}|NewGame|properties|new", TEXT),
    (f"{SCHEMA}|NewGame|required", []),
    (f"{SCHEMA}|NewGame|properties|name|maxLength", 200),
    (f"{SCHEMA}|NewGame|properties|scenario", lambda old: {"oneOf": [{"type": "object"}, old]}),
    (f"{SCHEMA}|HouterOrder|oneOf", lambda old: [NEW_KIND, *reversed(old)]),
    (f"{SCHEMA}|View|properties|new", TEXT),
    (f"{SCHEMA}|View|required", lambda old: [*old, "prompt"]),
    (f"{SCHEMA}|PieceFacts|allOf", lambda old: [{"type": "object", "properties": {"new": TEXT}}, *old]),
    (f"{SCHEMA}|Terrain|enum", lambda old: [*old, "swamp"]),
    (f"{SCHEMA}|ServerFrame|oneOf", lambda old: [*old, NEW_KIND]),
]


def document(file: Path = FIRST) -> Json:
    return dict(json.loads(file.read_bytes()))


def changed(path: str, value: object | Callable[[Any], Any], file: Path = FIRST) -> Json:
    """In a list, a step of the path is a parameter's name or a member's label."""
    root = document(file)
    node: Any = root
    for step in path.split("|"):
        parent = node
        key: Any = [each.get("name") or label(each) for each in node].index(step) if isinstance(node, list) else step
        node = node[key] if isinstance(node, list) else node.get(key)
    if value is GONE:
        del parent[key]
    else:
        parent[key] = value(node) if callable(value) else value
    return root


class Breaks(unittest.TestCase):
    def test_each_kind_of_break_is_named(self) -> None:
        old = document()
        for path, value, complaint in BREAKS:
            with self.subTest(path):
                self.assertIn(complaint, "\n".join(find_breaks(old, changed(path, value))))

    def test_a_reshaping_that_takes_the_same_json_passes_and_hides_no_break(self) -> None:
        old = document()
        self.assertEqual(find_breaks(old, document(CURRENT)), [])
        for path, value, complaint in RESHAPED_BREAKS:
            with self.subTest(path):
                self.assertIn(complaint, "\n".join(find_breaks(old, changed(path, value, CURRENT))))

    def test_additions_and_rewordings_pass(self) -> None:
        old = document()
        for path, value in ADDITIONS:
            with self.subTest(path):
                self.assertEqual(find_breaks(old, changed(path, value)), [])

    def test_a_break_of_any_release_fails_the_command(self) -> None:
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
            richer = Path(folder, "openapi.json")
            richer.write_text(json.dumps(changed(*ADDITIONS[0])))
            self.assertEqual(main(FIRST, [FIRST]), 0)
            self.assertEqual(main(FIRST, [richer, FIRST]), 1)
            self.assertRaises(SystemExit, main, FIRST, [])


if __name__ == "__main__":
    unittest.main()
