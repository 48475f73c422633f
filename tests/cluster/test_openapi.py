"""Schemathesis holds the real server to its own OpenAPI description."""

import json

import jsonschema_rs
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.waiting import until

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def test_every_reply_matches_the_description_and_none_is_a_server_error(shared_either):
    ada, newcomer = shared_either.player(), shared_either.player("Newcomer")
    schema = schemathesis.openapi.from_dict(ada.get("/openapi.json"))
    operations = {result.ok().label: result.ok() for result in schema.get_all_operations()}
    succeeded = set()

    def check(case, client=ada):
        reply = case.call_and_validate(base_url=ada.url, headers=client.headers, checks=CHECKS)
        if reply.status_code < 300:
            succeeded.add(case.operation.label)

    # Without games and races in each state, nearly every reply would be a 404.
    running, ended = [ada.post("/games", {"deal": "1"})["id"] for _ in range(2)]
    ranked = ada.post("/races/today/games")["id"]
    for game in (ended, ranked):
        ada.play(game, ["s", "resign"])
    started, waiting = [ada.post("/races")["race"] for _ in range(2)]
    ada.post(f"/races/{started}/start")
    real = {"game_id": [running, ended, ranked], "race": ["today", started, waiting]}
    league = ada.post("/leagues", {"name": "Club", "dailies": True})["id"]
    named = {"league_id": league, "season": "current", "player_id": ada.id}
    real |= {name: [value] * 3 for name, value in named.items()}

    # The examples are the same on both databases, so the second needs only a sample.
    examples = 5 if "DATABASE_URL" in shared_either.env else 15

    def explore(operation):
        cases = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]
        callers = [ada, ada, newcomer, shared_either.visitor()]

        @settings(max_examples=examples, phases=[Phase.generate])
        @given(st.one_of(cases), st.integers(0, 3), st.sampled_from(callers))
        def each(case, choice, caller):
            for name in case.path_parameters or ():
                case.path_parameters[name] = [*real[name], case.path_parameters[name]][choice]
            check(case, caller)

        each()

    for label, operation in operations.items():
        if "{race}" in label:
            # Until it is dealt, its host could cancel it.
            until(lambda: ada.get(f"/races/{started}")["state"] == "open")
        explore(operation)

    # Chance seldom makes a legal move or record, so each operation also gets a sound request.
    ada.play(ada.post(f"/races/{started}/games")["id"], ["resign"])
    named["league_id"], heir = ada.post("/leagues", {"name": "Open"})["id"], shared_either.player()
    for member in (newcomer, heir):
        member.post(f"/leagues/{named['league_id']}/join")
    bodies = {
        "players": {"name": "Grace"},
        "commands": {"seq": 0, "action": "s"},
        "leagues": {"name": "Another club"},
        "remove": {"player": newcomer.id},
        "readmit": {"player": newcomer.id},
        "hand-over": {"player": heir.id},
        "forks": {"seq": 1},
        "records": '[Deal "1"] s resign',
    }
    # Nobody follows themselves.
    named["player_id"] = heir.id
    # One waiting race serves them all, so what would end its wait comes last.
    fresh = {"game_id": ada.post("/games", {"deal": "1"})["id"], "race": ada.post("/races")["race"]}
    newcomer.post(f"/races/{fresh['race']}/join")
    last = {"start": 1, "readmit": 1, "end": 2, "hand-over": 2, "leave": 3}
    for label in sorted(operations, key=lambda label: last.get(label.split("/")[-1], 0)):
        operation = operations[label]
        if label.endswith("{race}/leave"):
            fresh["race"] = ada.post("/races")["race"]
        for ids in (fresh | named, {"game_id": ended, "race": started} | named):
            if label not in succeeded:
                path = {name: ids[name] for name in ids if f"{{{name}}}" in label}
                body = {"body": bodies.get(label.split("/")[-1], {})} if operation.body else {}
                check(operation.Case(path_parameters=path, **body))
    assert succeeded == set(operations)

    # A finished analysis has another shape than its 202, and so have chances with their luck.
    until(lambda: "mistakes" in ada.get(f"/games/{ended}/analysis"))
    for route, query in (("analysis", {}), ("chances", {"luck": "true"})):
        operation = operations[f"GET /api/v1/games/{{game_id}}/{route}"]
        check(operation.Case(path_parameters={"game_id": ended}, query=query))

    # Schemathesis reads no lines of JSON, so each is held to its shape here.
    described = ada.get("/openapi.json")
    reply = described["paths"]["/api/v1/export/games"]["get"]["responses"]["200"]
    shape = reply["content"]["application/x-ndjson"]["schema"] | {
        "components": described["components"]
    }
    lines = ada.http.get("/export/games").content.splitlines()
    assert lines
    for line in lines:
        jsonschema_rs.validate(shape, json.loads(line))
