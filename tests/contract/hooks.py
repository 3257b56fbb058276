"""Gives most generated requests a real token, a real game and its words, so that they get past the first refusal."""

import os
from typing import Any

import schemathesis
from schemathesis import Case, HookContext, Response

from world import RECEIVER, SCENARIOS, Subject, call, dice, find_prompt, new_convention, new_game

# The share of requests, and of the words in them, that are left as they were generated.
UNTOUCHED = 0.15
# How often a game gives way to another, which may be of another scenario.
RENEWED = 0.01
# Their success leaves the game or convention of no use to the next request.
SPOILERS = {
    *("delete_game", "concede", "reissue", "assign", "join", "pause", "resume", "advance", "set_clock", "remove_clock"),
    *("delete_convention", "delete_round", "start_round", "pair_round", "reissue_player", "delete_webhook", "undo"),
}
ENDED = {"get_record", "get_report_html", "get_report_markdown"}
# These need a state of their own, or make one that would not suit others. The rest share a game and a convention.
LONERS = SPOILERS | {
    *("send_orders", "extend", "open_lobby", "close_lobby", "put_roster", "end_round", "add_table", "replace_draft"),
}
SAYINGS: dict[str, list[Any]] = {
    "scenario": list(SCENARIOS),
    "name": ["Ann", "Table <1>"],
    "reason": ["It fell over."],
    "text": ["Good luck.", "train move", "hold"],
    "seconds": [60, 3600],
    "zone": ["Europe/London"],
}

subjects: dict[str, Subject] = {}
succeeded: set[str] = set()

schemathesis.serializer.alias("application/toml", "text/plain")


def name_of(case: Case[Any]) -> str:
    return str(case.operation.definition.raw["operationId"])


def prepare(operation: str, path: str) -> Subject:
    """A game or convention in a state that lets the operation succeed."""
    if path.startswith("/v1/conventions"):
        convention = new_convention(draft=operation in ("start_round", "replace_draft"))
        if operation == "pair_round":
            call("POST", f"/v1/conventions/{convention.id}/rounds/1/end")
        return convention
    game = new_game()
    path, seat = f"/v1/games/{game.id}", game.words["seat_tokens"][0]
    if operation in ENDED:
        call("POST", f"{path}/concede", seat)
    elif operation == "resume":
        call("POST", f"{path}/pause")
    elif operation in ("extend", "remove_clock"):
        call("PUT", f"{path}/clock", json={"seconds": 3600, "on_timeout": "hold"})
    elif operation == "delete_webhook":
        game.words["webhook"] = [call("POST", f"{path}/webhooks", json={"url": RECEIVER})["id"]]
    return game


def subject_for(operation: str, path: str) -> Subject:
    if not path.startswith(("/v1/games/", "/v1/conventions/", "/v1/lobby")):
        return Subject(dice.choice(list(SCENARIOS)))
    shared = "ended" if operation in ENDED else "convention" if path.startswith("/v1/conventions") else "game"
    name = operation if operation in LONERS else shared
    if name not in subjects or dice.random() < RENEWED:
        subjects[name] = prepare(operation, path)
    return subjects[name]


def with_words(value: Any, words: dict[str, list[Any]], name: str = "") -> Any:
    """A value of the wrong type stays wrong."""
    if isinstance(value, dict):
        return {key: with_words(each, words, key) for key, each in value.items()}
    if isinstance(value, list):
        return [with_words(each, words, name) for each in value]
    if words.get(name) and type(value) is type(words[name][0]) and dice.random() > UNTOUCHED:
        return dice.choice(words[name])
    return value


def pin_webhook(case: Case[Any]) -> None:
    """The server dials a webhook's URL, so no generated one may reach it, on any route."""
    if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
        case.body = {**case.body, "url": f"{RECEIVER}/{dice.getrandbits(32)}/token"}
    elif isinstance(case.body, str | bytes) and "url" in repr(case.body):
        case.body = b"{"


def make_real(case: Case[Any]) -> None:
    operation, path = name_of(case), case.operation.path
    subject = subject_for(operation, path)
    words = SAYINGS | subject.words

    listed = [scheme for each in case.operation.definition.raw.get("security", []) for scheme in each]
    suitable = [token for scheme, token in subject.tokens.items() if scheme in listed and dice.random() > UNTOUCHED]
    case.headers["Authorization"] = f"Bearer {dice.choice(suitable or list(subject.tokens.values()))}"
    named = {name: dice.choice(words.get(name, [value])) for name, value in (case.path_parameters or {}).items()}
    case.path_parameters = named | {"id": subject.id} if "id" in named else named
    case.query, case.body = with_words(case.query, words), with_words(case.body, words)
    if operation in ("send_orders", "check_orders") and subject.suggestion and dice.random() < 0.5:
        case.body = subject.suggestion


@schemathesis.hook
def before_call(context: HookContext, case: Case[Any], kwargs: dict[str, Any]) -> None:
    if name_of(case) not in succeeded or dice.random() > UNTOUCHED:
        make_real(case)
    if name_of(case) == "get_feed" and str((case.query or {}).get("wait", 20)) in map(str, range(26)):
        case.query = {**(case.query or {}), "wait": 0}
    pin_webhook(case)


@schemathesis.hook
def after_call(context: HookContext, case: Case[Any], response: Response) -> None:
    operation = name_of(case)
    # Other methods are tried too, and `OPTIONS` always succeeds.
    if response.status_code >= 300 or case.method.lower() != case.operation.method.lower():
        return
    if operation not in succeeded:
        succeeded.add(operation)
        with open(os.environ["CONTRACT_SUCCEEDED"], "a") as file:
            print(operation, file=file)
    if operation in SPOILERS:
        subjects.pop(operation, None)
    elif operation == "send_orders" and operation in subjects:
        find_prompt(subjects[operation])
