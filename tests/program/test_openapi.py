"""The OpenAPI description matches real requests and replies, field by field."""
import json
import re
from urllib.parse import urlencode

import pytest

from harness import EXAMPLE_MOVES, FORCED_PASS_GAME, outflank
from harness.server import Server

TYPES = {
    "object": [dict], "array": [list], "string": [str], "boolean": [bool], "null": [type(None)],
    "integer": [int], "number": [int, float]}
ANNOTATIONS = {"description", "examples", "default"}
ENDGAME = EXAMPLE_MOVES[:108]
DEALT_GAME = '[Event "?"]\n[Dealt "1"]\n\n1. f5 d6 *\n'

# Together these use every field of a request, and get every field of a last reply but `stopped`.
REQUESTS = [
    {"op": "hint", "position": "f5d6", "moves": 2, "only": ["c3", "c7"], "priority": 1},
    {"op": "hint", "position": EXAMPLE_MOVES, "settings": {"depth": 1}},
    {"op": "solve", "position": ENDGAME, "moves": "all", "wld": True},
    {"op": "move", "position": FORCED_PASS_GAME, "clock": {"seconds": 60, "increment": 0.5}},
    {"op": "move", "position": EXAMPLE_MOVES},
    {"op": "play", "position": "f5", "move": "d6"},
    {"op": "analyze", "position": EXAMPLE_MOVES, "turns": [1, 58]},
    {"op": "analyze", "position": DEALT_GAME},
    {"op": "legal"},
    {"op": "legal", "position": EXAMPLE_MOVES},
    {"op": "opening"},
    {"op": "opening", "position": "Tiger"},
    {"op": "book", "position": "f5d6"},
    {"op": "games"},
    {"op": "games", "player": "Ann", "as": "black", "years": "2019-"},
]


class Checker:
    """Checks values against the description's schemas, and remembers which fields it has seen.

    It is stricter than JSON Schema: an object may have no field that its schema leaves out.
    """

    def __init__(self, description):
        self.description = description
        self.seen = set()

    def named(self, name):
        return self.description["components"]["schemas"][name]

    def fits(self, value, schema):
        seen = set(self.seen)
        try:
            self.check(value, schema)
        except AssertionError:
            self.seen = seen
            return False
        return True

    def check(self, value, schema):
        for keyword, rule in schema.items():
            if keyword == "$ref":
                self.check(value, self.named(rule.removeprefix("#/components/schemas/")))
            elif keyword == "properties":
                for name, field in value.items():
                    assert name in rule, f"{name} is not described"
                    self.seen.add((id(rule), name))
                    self.check(field, rule[name])
            elif keyword == "items":
                for item in value:
                    self.check(item, rule)
            elif keyword not in ANNOTATIONS:
                assert self.obeys(value, keyword, rule), f"{value} breaks {keyword}: {rule}"

    def obeys(self, value, keyword, rule):
        names = [rule] if isinstance(rule, str) else rule
        return {
            "type": lambda: any(type(value) in TYPES[name] for name in names),
            "anyOf": lambda: any(self.fits(value, choice) for choice in rule),
            "required": lambda: set(rule) <= set(value),
            "additionalProperties": lambda: rule is False,
            "const": lambda: value == rule and type(value) is type(rule),
            "enum": lambda: value in rule,
            "pattern": lambda: re.search(rule, value),
            "minimum": lambda: value >= rule,
            "maximum": lambda: value <= rule,
            "minItems": lambda: len(value) >= rule,
        }[keyword]()

    def unseen(self, schema, path):
        """The fields of a schema, at any depth, that no checked value has had."""
        if "items" in schema:
            yield from self.unseen(schema["items"], path)
        for name, field in schema.get("properties", {}).items():
            if (id(schema["properties"]), name) not in self.seen:
                yield f"{path}.{name}"
            yield from self.unseen(field, f"{path}.{name}")


def json_schema_in(part):
    return part["content"]["application/json"]["schema"]


def as_query(request, route):
    """Writes a request as the parameters of a URL, in the way that the route's description says."""
    described = {parameter["name"]: parameter for parameter in route["parameters"]}
    parameters = dict(request.get("settings", {}))
    for name in request.keys() - {"op", "settings"}:
        if "content" in described[name]:
            parameters[name] = json.dumps(request[name])
        elif described[name].get("explode") is False:
            parameters[name] = ",".join(map(str, request[name]))
        else:
            parameters[name] = request[name]
    return urlencode(parameters)


@pytest.fixture
def server():
    outflank("db import -", input="black,white,date,moves\nAnn,Ben,2019,f5d6c3\n")
    with Server("--depth 2 --threads 1") as running:
        yield running


def test_every_field_of_a_reply_is_described_and_every_described_field_is_real(server):
    checker = Checker(json.loads(server.get("/openapi.json")))
    paths = checker.description["paths"]

    def exchange(route, target, body=None):
        if body is not None:
            checker.check(body, json_schema_in(route["requestBody"]))
        response = server.ask(target, body).getresponse()
        reply = json.load(response)
        assert response.status == 200, reply
        checker.check(reply, json_schema_in(route["responses"]["200"]))

    for request in REQUESTS:
        path, request = f"/v1/{request['op']}", request | {"id": "a"}
        exchange(paths[path]["get"], f"{path}?{as_query(request, paths[path]['get'])}")
        exchange(paths[path]["post"], path, request)
        exchange(paths["/v1/query"]["post"], "/v1/query", request)
    for request in [{"op": "version"}, {"op": "cancel", "target": 1}, {"op": "cancel_all"}]:
        exchange(paths["/v1/query"]["post"], "/v1/query", request | {"id": 1, "progress": False})
    assert {path for path in paths if path.startswith("/v1/")} == {
        f"/v1/{name}" for name in ["query", "ws", *(request["op"] for request in REQUESTS)]}
    refusal = checker.description["components"]["responses"]["Refusal"]
    checker.check(json.loads(server.get("/v1/play?id=1")), json_schema_in(refusal))

    # A WebSocket's progress and stopped replies are those of stdin, where they are easier to get.
    settings = {"depth": 60, "book": False}
    for op, last, partial in [
            ("hint", "Hints", "Hints"), ("move", "Turn", "Turn"), ("analyze", "Review", "ReviewProgress")]:
        request = {"id": 1, "op": op, "position": "f5", "progress": True}
        *progress, _ = outflank("--depth 2 --book off", input=json.dumps(request)).records
        for reply in progress:
            checker.check(reply, checker.named(partial))
        endless = json.dumps({"op": op, "position": "f5", "settings": settings})
        replies = outflank(input=endless + '\n{"op":"cancel_all"}\n').records
        replies.remove({"cancelled": 1})
        checker.check(replies[0], checker.named(last))

    schemas = checker.description["components"]["schemas"]
    for name in schemas.keys() - {"Settings"}:
        assert list(checker.unseen(schemas[name], name)) == []


def test_the_check_notices_a_wrong_missing_or_undescribed_field(server):
    checker = Checker(json.loads(server.get("/openapi.json")))
    turn = json.loads(server.get("/v1/play?move=f5"))
    assert checker.fits(turn, checker.named("Turn"))
    for wrong in [turn | {"over": 0}, turn | {"legal": ["i9"]}, turn | {"extra": 1}, {"move": "f5"}]:
        assert not checker.fits(wrong, checker.named("Turn"))
