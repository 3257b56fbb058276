"""Fails if openapi/openapi.json would break a client of any release in tests/frozen. It needs no packages."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from schemas import Json, Schemas, Way, change

ROOT = Path(__file__).resolve().parents[2]
CURRENT = ROOT / "openapi/openapi.json"
FROZEN = sorted(ROOT.glob("tests/frozen/*/openapi.json"))
# The one schema that clients send and no route names. Others that no route names are frames and payloads they receive.
CLIENT_FRAME = "ClientFrame"


def find_breaks(old: Json, new: Json) -> list[str]:
    schemas, successors = Schemas(old, new), operations(new)
    found: list[str] = []
    for route, operation in operations(old).items():
        if route in successors:
            found += request_breaks(schemas, operation, successors[route], route)
            found += reply_breaks(schemas, operation, successors[route], route)
        else:
            found.append(f"{route}: is gone")
    text = json.dumps(old)
    for name in schemas.old:
        if name not in schemas.new:
            found.append(f"{name}: is gone, and generated clients use its name")
        elif f'"#/components/schemas/{name}"' not in text:
            found += schemas.named(name, name, Way.SENT if name == CLIENT_FRAME else Way.RECEIVED)
    return sorted(set(found))


def operations(document: Json) -> dict[str, Json]:
    """Each with its ways of authenticating spelt out."""
    schemes = {
        name: {key: value for key, value in scheme.items() if key != "description"}
        for name, scheme in document["components"]["securitySchemes"].items()
    }
    found = {}
    for path, item in document["paths"].items():
        for method, operation in item.items():
            security = operation.get("security", document.get("security")) or [{}]
            spelt_out = [{name: schemes.get(name) for name in way} for way in security]
            found[f"{method.upper()} {path}"] = operation | {"security": spelt_out}
    return found


def request_breaks(schemas: Schemas, old: Json, new: Json, route: str) -> Iterator[str]:
    if old["operationId"] != new.get("operationId"):
        yield change(old, new, "operationId", route)
    for credentials in old["security"]:
        if credentials not in new["security"]:
            yield f"{route}: no longer takes {' with '.join(credentials) or 'a caller with no token'}"
    was, now = inputs(old), inputs(new)
    for name in was.keys() - now.keys():
        yield f"{route} {name}: is gone"
    for name, given in now.items():
        if given.get("required") and not was.get(name, {}).get("required"):
            yield f"{route} {name}: is now required"
        if name in was:
            yield from carried_breaks(schemas, was[name], given, Way.SENT, f"{route} {name}")


def inputs(operation: Json) -> dict[str, Json]:
    parameters = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
    return parameters | ({"body": operation["requestBody"]} if "requestBody" in operation else {})


def reply_breaks(schemas: Schemas, old: Json, new: Json, route: str) -> Iterator[str]:
    was, now = old["responses"], new["responses"]
    for status in was.keys() ^ now.keys():
        # Errors may come and go, since clients handle them by their class.
        if status < "400":
            yield f"{route} {status}: {'is gone' if status in was else 'is a new status'}"
    for status in was.keys() & now.keys():
        yield from carried_breaks(schemas, was[status], now[status], Way.RECEIVED, f"{route} {status}")


def carried_breaks(schemas: Schemas, old: Json, new: Json, way: Way, where: str) -> Iterator[str]:
    """In a parameter, body or reply, and in its media types and headers."""
    yield from schemas.breaks(old.get("schema", {}), new.get("schema", {}), way, where)
    for group in "content", "headers":
        for name, member in old.get(group, {}).items():
            if name in new.get(group, {}):
                yield from carried_breaks(schemas, member, new[group][name], way, f"{where} {name}")
            else:
                yield f"{where} {name}: is gone"


def main(current: Path, promises: list[Path]) -> int:
    if not promises:
        sys.exit("There is no frozen openapi.json to compare with.")
    status = 0
    for promise in promises:
        found = find_breaks(json.loads(promise.read_bytes()), json.loads(current.read_bytes()))
        print(f"Breaking changes to the API of {promise.parent.name}: {len(found)}", *found, sep="\n  ")
        status |= bool(found)
    return status


if __name__ == "__main__":
    sys.exit(main(CURRENT, FROZEN))
