#!/usr/bin/env python3
"""Recomputes every roll of a record from its seed, as docs/dice.md describes.

    python3 check_dice.py game.json

It needs only Python 3.10, and shares no code with Sandtable.
"""

import hashlib
import itertools
import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

WORD = 2**32
COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]


def chacha20(key: bytes) -> Iterator[int]:
    """The keystream of RFC 8439, as words, with a nonce of zeros."""
    for block in itertools.count():
        start = [*struct.unpack("<12I", b"expand 32-byte k" + key), block, 0, 0, 0]
        state = start.copy()
        for a, b, c, d in (COLUMNS + DIAGONALS) * 10:
            for x, y, z, bits in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
                state[x] = (state[x] + state[y]) % WORD
                mixed = state[z] ^ state[x]
                state[z] = (mixed << bits | mixed >> (32 - bits)) % WORD
        yield from ((before + after) % WORD for before, after in zip(start, state, strict=True))


def die(stream: Iterator[int], sides: int) -> int:
    return next(word for word in stream if word < WORD - WORD % sides) % sides + 1


def check(record: Any) -> str:
    """Says what was checked, or exits at the first thing that is wrong."""
    seed = bytes.fromhex(record["dice"]["seed"])
    if hashlib.sha256(seed).hexdigest() != record["dice"]["commitment"]:
        sys.exit("The seed does not give the commitment.")

    streams: dict[str, Iterator[int]] = {}
    rolls = 0
    for step in record["steps"]:
        for roll in (event for event in step["events"] if event["type"] == "roll"):
            rule, shown = roll["rule"], roll.get("dice", [])
            if rule not in streams:
                streams[rule] = chacha20(hashlib.sha256(seed + rule.encode()).digest())
            due = [die(streams[rule], roll["sides"]) for _ in shown]
            if shown != due:
                sys.exit(f"Step {step['seq']}: {rule} shows {shown}, but the seed gives {due}.")
            rolls += 1
    return f"All {rolls} rolls follow from the seed of commitment {record['dice']['commitment']}."


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: check_dice.py RECORD")
    try:
        print(check(json.loads(Path(sys.argv[1]).read_bytes())))
    except (OSError, ValueError, LookupError, TypeError, ArithmeticError) as error:
        sys.exit(f"Cannot read {sys.argv[1]} as a record: {error!r}")
