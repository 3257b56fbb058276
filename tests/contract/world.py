"""Real games and conventions, made through the API, and the words that mean something in each."""

import os
import random
from dataclasses import dataclass, field
from typing import Any

import requests

URL, KEY, RECEIVER = (os.environ[f"CONTRACT_{name}"] for name in ("URL", "KEY", "RECEIVER"))
dice = random.Random(os.environ["CONTRACT_SEED"])
session = requests.Session()


def call(method: str, path: str, token: str | None = KEY, **body: Any) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    reply = session.request(method, URL + path, headers=headers, timeout=60, **body)
    if not reply.ok:
        raise RuntimeError(f"{method} {path}: {reply.text}")
    return reply.json()


# The sides of each.
SCENARIOS: dict[str, list[str]] = {each["id"]: each["sides"] for each in call("GET", "/v1/scenarios")["scenarios"]}


@dataclass
class Subject:
    """What a path's `id` names."""

    id: str
    # By the name of their security scheme.
    tokens: dict[str, str] = field(default_factory=lambda: {"api_key": KEY})
    # By the name of a field or parameter.
    words: dict[str, list[Any]] = field(default_factory=dict)
    # The seat's answer to its prompt, if it has one.
    suggestion: Any = None


def new_game() -> Subject:
    """Each side has a claimed seat, and the first has a free one too."""
    scenario = dice.choice(list(SCENARIOS))
    sides = SCENARIOS[scenario]
    seats = [{"side": side, "claim": True} for side in sides] + [{"side": sides[0]}]
    created = call("POST", "/v1/games", json={"scenario": scenario, "umpire": True, "seats": seats})
    game, path = Subject(created["id"]), f"/v1/games/{created['id']}"
    umpire = call("POST", f"{path}/join", None, json={"invite": created["umpire"]["invite"], "name": "Umpire"})
    game.tokens |= {"host_token": created["host_token"], "umpire_token": umpire["token"]}
    pieces = list(call("GET", path)["pieces"])
    seat_ids = [seat["id"] for seat in created["seats"]]
    free = next(seat for seat in created["seats"] if "invite" in seat)
    call("POST", f"{path}/seats/{free['id']}/assign", json={"to_seat": seat_ids[0]})
    game.words = {"piece": pieces, "target": pieces, "seat": seat_ids, "to_seat": seat_ids, "side": sides}
    game.words |= {"invite": [free["invite"]], "code": [call("POST", f"{path}/lobby")["code"]], "at": [1, 2]}
    game.words["seat_tokens"] = [seat["token"] for seat in created["seats"] if "token" in seat]
    find_prompt(game)
    return game


def find_prompt(game: Subject) -> None:
    """Takes a seat that has something to decide, if any has."""
    game.suggestion = None
    for token in game.words["seat_tokens"]:
        game.tokens["seat_token"] = token
        view = call("GET", f"/v1/games/{game.id}", token)
        if "prompt" in view:
            game.words["prompt"] = [view["prompt"]["id"]]
            game.suggestion = call("GET", f"/v1/games/{game.id}/suggestion?level=random", token)
            return


def new_convention(draft: bool = False) -> Subject:
    """Three players, of whom two are at the one table of round 1."""
    created = call("POST", "/v1/conventions", json={"name": "Contract"})
    convention, path = Subject(created["id"]), f"/v1/conventions/{created['id']}"
    players = call("PUT", f"{path}/roster", data=b"Ann\nBea\nCal")["players"]
    invites, ids = [player["invite"] for player in players], [player["id"] for player in players]
    scenario = dice.choice([name for name, sides in SCENARIOS.items() if len(sides) == 2])
    call("POST", f"{path}/rounds", json={"scenario": scenario, "draft": draft})
    player_token = call("POST", f"{path}/join", None, json={"invite": invites[0]})["token"]
    convention.tokens |= {"organiser_token": created["organiser_token"], "player_token": player_token}
    sides = SCENARIOS[scenario]
    convention.words = {"invite": invites, "player": ids, "id": ids, "round": [1], "table": [1], "side": sides}
    return convention
