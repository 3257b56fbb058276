"""Finds the changes to a JSON Schema that would break a client, which depend on whether it sends or receives it."""

import math
from collections.abc import Iterator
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
        for keywords, compare in (UNIONS, self.union), (["allOf"], self.intersection):
            olds, news = members(old, keywords), members(new, keywords)
            if olds or news:
                beside = unjudged(old if olds else {}, new if news else {}, {*keywords, *ANNOTATIONS}, where)
                return [*compare(olds or [old], news or [new], way, where), *beside]
        return [*self.contents(old, new, way, where), *values(old, new, way, where), *unjudged(old, new, JUDGED, where)]

    def named(self, old: str, new: str, way: Way) -> list[str]:
        if (old, new, way) not in self.compared:
            # A schema may contain itself.
            self.compared[old, new, way] = []
            self.compared[old, new, way] = self.breaks(self.old[old], self.new[new], way, f"{old} ({way.value})")
        return self.compared[old, new, way]

    def union(self, olds: list[Json], news: list[Json], way: Way, where: str) -> Iterator[str]:
        """Clients pass over a variant that they do not know, but could not take another type of JSON."""
        yield from self.survivors(olds, news, way, where)
        if way is Way.RECEIVED and (added := types_of(news, self.new) - types_of(olds, self.old)):
            yield f"{where}: may now be {' or '.join(sorted(added))}"

    def intersection(self, olds: list[Json], news: list[Json], way: Way, where: str) -> Iterator[str]:
        yield from self.survivors(olds, news, way, where)
        if way is Way.SENT:
            for field in required_by(news, self.new) - required_by(olds, self.old):
                yield f"{where}.{field}: is now required"

    def survivors(self, olds: list[Json], news: list[Json], way: Way, where: str) -> Iterator[str]:
        """Holds each old member to the new one of its name or tag. One with neither may match any."""
        for old in olds:
            tag = label(old)
            heirs = [new for new in news if tag and label(new) == tag]
            if not heirs and (tag is None or "$ref" in old):
                heirs = [new for new in news if "$ref" not in new or new not in olds]
            trials = [self.breaks(old, heir, way, f"{where}[{tag}]" if tag else where) for heir in heirs]
            yield from min(trials, key=len, default=[f"{where}: {tag or 'an alternative'} is gone"])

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


def types_of(alternatives: list[Json], named: Json) -> set[str]:
    types: set[str] = set()
    for schema in (resolved(alternative, named) for alternative in alternatives):
        inner = members(schema, [*UNIONS, "allOf"])
        types |= types_of(inner, named) if inner else own_types(schema)
    return types


def required_by(parts: list[Json], named: Json) -> set[str]:
    fields: set[str] = set()
    for schema in (resolved(part, named) for part in parts):
        fields |= {*schema.get("required", []), *required_by(members(schema, [*UNIONS, "allOf"]), named)}
    return fields
