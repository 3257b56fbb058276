"""Finds the changes to a JSON Schema that would break a client, which depend on whether it sends or receives it."""

import itertools
import math
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Any

Json = dict[str, Any]

ANNOTATIONS = {"description", "title", "example", "examples", "deprecated"}
LOWER_BOUNDS = ["minimum", "minLength", "minItems"]
UPPER_BOUNDS = ["maximum", "maxLength", "maxItems"]
FORMS = ["format", "pattern"]
PARTS = ["items", "additionalProperties", "propertyNames"]
# A change to any other keyword counts as a break, since nothing here can say that it is not one.
JUDGED = {"type", "enum", "properties", "required", *ANNOTATIONS, *LOWER_BOUNDS, *UPPER_BOUNDS, *FORMS, *PARTS}
UNIONS = ["oneOf", "anyOf"]
COMBINERS = [*UNIONS, "allOf"]
FOLDED = {"properties", "required", *ANNOTATIONS}
ALL_TYPES = {"null", "boolean", "integer", "number", "string", "array", "object"}


class Way(Enum):
    SENT = "sent"
    RECEIVED = "received"


class Schemas:
    """Compares the schemas of an old document with those of a new one."""

    def __init__(self, old: Json, new: Json) -> None:
        self.old, self.new = old["components"]["schemas"], new["components"]["schemas"]
        self.compared: dict[tuple[str, str, Way], list[str]] = {}

    def breaks(self, old: Json, new: Json, way: Way, where: str) -> list[str]:
        if "$ref" in old and "$ref" in new:
            return [*self.named(name_of(old), name_of(new), way), *unjudged(old, new, {"$ref", *ANNOTATIONS}, where)]
        old, new = resolved(old, self.old), resolved(new, self.new)
        if not members(old, COMBINERS) and not members(new, COMBINERS):
            return self.plain(old, new, way, where)
        # A named part is compared under its own name too, since generated clients have a class for it.
        parts = [name_of(part) for part in members(old, COMBINERS) if "$ref" in part]
        found = [each for part in parts if part in self.new for each in self.named(part, part, way)]
        found += self.union(alternatives(old, self.old), alternatives(new, self.new), way, where)
        beside = [schema if members(schema, COMBINERS) else {} for schema in (old, new)]
        return found + unjudged(beside[0], beside[1], {*COMBINERS, "discriminator", *ANNOTATIONS}, where)

    def plain(self, old: Json, new: Json, way: Way, where: str) -> list[str]:
        return [*self.contents(old, new, way, where), *values(old, new, way, where), *unjudged(old, new, JUDGED, where)]

    def named(self, old: str, new: str, way: Way) -> list[str]:
        if (old, new, way) not in self.compared:
            # A schema may contain itself.
            self.compared[old, new, way] = []
            self.compared[old, new, way] = self.breaks(self.old[old], self.new[new], way, f"{old} ({way.value})")
        return self.compared[old, new, way]

    def union(self, olds: list[Json], news: list[Json], way: Way, where: str) -> Iterator[str]:
        """Holds each old alternative to the likest new one with its tag. Clients pass over a new tag."""
        for old in olds:
            tag = label(old)
            heirs = [new for new in news if label(new) == tag and own_types(new) & own_types(old)]
            namesakes = [each for each in olds if label(each) == tag]
            if tag and way is Way.RECEIVED and len(heirs) < len(namesakes):
                old = any_of(namesakes)
            trials = [self.plain(old, heir, way, f"{where}[{tag}]" if tag else where) for heir in heirs]
            yield from min(trials, key=len, default=[f"{where}: {tag or old.get('type')} is gone"])
        if way is Way.RECEIVED and (added := types_of(news) - types_of(olds)):
            yield f"{where}: may now be {' or '.join(sorted(added))}"

    def contents(self, old: Json, new: Json, way: Way, where: str) -> Iterator[str]:
        for field, schema in old.get("properties", {}).items():
            if field in new.get("properties", {}):
                yield from self.breaks(schema, new["properties"][field], way, f"{where}.{field}")
            else:
                yield f"{where}.{field}: is gone"
        was, now = set(old.get("required", [])), set(new.get("required", []))
        for field in now - was if way is Way.SENT else was - now:
            yield f"{where}.{field}: {'is now required' if way is Way.SENT else 'may now be absent'}"
        for keyword in PARTS:
            before, after = old.get(keyword, {}), new.get(keyword, {})
            if after is False and before is not False and (way is Way.SENT or keyword in old):
                yield f"{where}: no longer allows {keyword}"
            elif before is not False and after is not False and (before or after):
                before, after = ({} if part is True else part for part in (before, after))
                yield from self.breaks(before, after, way, f"{where}.{keyword}")


def values(old: Json, new: Json, way: Way, where: str) -> Iterator[str]:
    """The server must take all that it took, and give only what a client was ready for. Upper limits may rise."""
    narrow, wide = (old, new) if way is Way.SENT else (new, old)
    changed = [keyword for keyword in FORMS if keyword in wide and wide[keyword] != narrow.get(keyword)]
    changed += [bound for bound in LOWER_BOUNDS if wide.get(bound, -math.inf) > narrow.get(bound, -math.inf)]
    if not own_types(narrow) <= own_types(wide):
        changed.append("type")
    if way is Way.SENT:
        changed += [bound for bound in UPPER_BOUNDS if new.get(bound, math.inf) < old.get(bound, math.inf)]
        if "enum" in new and "enum" not in old:
            changed.append("enum")
    for keyword in changed:
        yield change(old, new, keyword, where)
    for value in old.get("enum", []):
        if value not in new.get("enum", [value]):
            yield f"{where}: the value {value} is gone"


def unjudged(old: Json, new: Json, judged: set[str], where: str) -> list[str]:
    return [change(old, new, key, where) for key in {*old, *new} - judged if old.get(key) != new.get(key)]


def change(old: Json, new: Json, keyword: str, where: str) -> str:
    return f"{where}: {keyword} was {old.get(keyword, 'absent')}, and is now {new.get(keyword, 'absent')}"


def name_of(reference: Json) -> str:
    return str(reference["$ref"]).removeprefix("#/components/schemas/")


def resolved(schema: Json, named: Json) -> Json:
    if "$ref" not in schema:
        return schema
    return resolved(named[name_of(schema)], named) | {key: schema[key] for key in schema if key != "$ref"}


def members(schema: Json, keywords: list[str]) -> list[Json]:
    return [member for keyword in keywords for member in schema.get(keyword, [])]


def alternatives(schema: Json, named: Json) -> list[Json]:
    """The plain schemas, with no union or `allOf` at the top, of which a value must fit one."""
    schema = resolved(schema, named)
    factors = [alternatives(part, named) for part in members(schema, ["allOf"])]
    if union := members(schema, UNIONS):
        factors.append([each for member in union for each in alternatives(member, named)])
    return [all_of(parts) for parts in itertools.product(*factors)] if factors else [schema]


def all_of(parts: Sequence[Json]) -> Json:
    """One schema for a value that fits every part."""
    if len(parts) == 1:
        return parts[0]
    whole = {keyword: value for part in parts for keyword, value in part.items()}
    whole["properties"] = {field: each for part in parts for field, each in part.get("properties", {}).items()}
    whole["required"] = [field for part in parts for field in part.get("required", [])]
    # These lose their meaning when they are folded in. Under a keyword that is not judged, a change to one is a break.
    overruled = [
        part
        for part in parts
        if "additionalProperties" in part
        or any(whole[keyword] != part[keyword] for keyword in part.keys() - FOLDED)
        or any(whole["properties"][field] != each for field, each in part.get("properties", {}).items())
    ]
    return whole | ({"allOf": overruled} if overruled else {})


def any_of(objects: list[Json]) -> Json:
    """What a client that takes any of these objects is ready for."""
    fields = {field for each in objects for field in each["properties"]}
    forms = {field: [each["properties"][field] for each in objects if field in each["properties"]] for field in fields}
    return objects[0] | {
        "properties": {field: {"anyOf": each} for field, each in forms.items()},
        "required": [field for field in fields if all(field in each["required"] for each in objects)],
    }


def label(member: Json) -> str | None:
    """Its name, or the value of the field that tags it."""
    if "$ref" in member:
        return name_of(member)
    fields = (member.get("properties", {}).get(field, {}) for field in member.get("required", []))
    return next((str(field["enum"][0]) for field in fields if len(field.get("enum", [])) == 1), None)


def own_types(schema: Json) -> set[str]:
    declared = schema.get("type", ALL_TYPES)
    types = {declared} if isinstance(declared, str) else set(declared)
    return types | {"integer"} if "number" in types else types


def types_of(plain: list[Json]) -> set[str]:
    return {name for schema in plain for name in own_types(schema)}
