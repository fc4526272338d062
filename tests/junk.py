"""Junk for every route, shaped enough to get past the first check. The benchmarks use it too."""

import base64
import json
import re
from urllib.parse import quote

import msgspec
from hypothesis import strategies as st
from msgspec import inspect

from companion.games import all_games
from tests.rig import seats_for

GAMES = sorted(all_games())
VERBS = ["roll", "keep", "stop", "pick", "bet", "pass", "cover", "say", "challenge", "solve", "join", "leave"]
VERSION = "the table's version"

numbers = st.integers(-1, 13) | st.integers() | st.sampled_from([2**31, 2**63 - 1, 2**63, 2**64, 10**400])
text = (
    st.text(st.characters(), max_size=30)  # Lone surrogates among them.
    | st.sampled_from(
        ["", "Ann", "Bo", "\ud800", "\0", "{0}", "%s", "<script>", "../..", "²", "٣", "9" * 5000]
    )
    | numbers.map(str)
)
anything = st.recursive(
    st.none() | st.booleans() | st.floats() | numbers | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=4,
)
expressions = st.text("0123456+-*/() ", max_size=40) | st.sampled_from(["1/(1-1)", "9**9**9", "(" * 190])
details = expressions | text | st.lists(st.sampled_from([*"123456LCR.", "on"]), max_size=6).map(" ".join)
moves = st.builds("{} {}".format, st.sampled_from(VERBS), details)
names = st.lists(st.sampled_from(["Ann", "Bo", "Cy", "Di"]) | text, max_size=4, unique=True)
option_names = st.sampled_from(
    sorted({option.name for game in all_games().values() for option in game.options})
)


@st.composite
def transcripts(draw):
    lines = [f"game {draw(st.sampled_from(GAMES))}", "players Ann, Bo, Cy"]
    lines += draw(st.lists(moves | text | st.builds("option {} {}".format, option_names, text), max_size=5))
    encoding = draw(st.sampled_from(["utf-8", "utf-16", "utf-32"]))
    return "\n".join(lines).encode(encoding, "surrogatepass") + draw(st.binary(max_size=2))


BY_NAME = {
    "version": st.just(VERSION),
    "game": st.sampled_from(GAMES),
    "players": names,
    "options": st.dictionaries(option_names, numbers | text, max_size=1),
    "move": moves,
    "content": (transcripts() | st.binary()).map(lambda content: base64.b64encode(content).decode()),
}
BY_TYPE = {
    inspect.IntType: numbers,
    inspect.FloatType: st.floats(),
    inspect.BoolType: st.booleans(),
    inspect.StrType: text,
}
HEADERS = [
    "Accept",
    "Accept-Language",
    "Cookie",
    "Host",
    "Origin",
    "Range",
    "If-Modified-Since",
    "Content-Type",
]
header_values = st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=20) | st.sampled_from(
    ["text/html", "sv", "*", "language=nb", "dice_companion_device=\xff", "bytes=9-1"]
)


def bodies_for(view):
    """Bodies with the fields of the struct that the route names, so that a new route is covered too."""
    named = (view.__globals__.get(name) for name in view.__code__.co_names)
    structs = [each for each in named if isinstance(each, type) and issubclass(each, msgspec.Struct)]
    if not structs:
        return st.dictionaries(text, numbers, max_size=3)
    fields = inspect.type_info(structs[0]).fields
    return st.fixed_dictionaries(
        {field.name: BY_NAME.get(field.name, BY_TYPE.get(type(field.type), anything)) for field in fields}
    )


def spoiled(bodies):
    """Mostly as they are; else with one field of any type, or no body of that shape at all."""

    def with_one_field_changed(body):
        return st.builds(lambda name, value: {**body, name: value}, st.sampled_from([*body, "x"]), anything)

    return st.integers(0, 5).flatmap(
        lambda n: (
            bodies if n < 4 else bodies.flatmap(with_one_field_changed) if n == 4 else anything | st.binary()
        )
    )


def requests_to(app, rule):
    """Arguments for a test client's `open`."""
    in_url = text.map(lambda part: quote(part, errors="surrogatepass"))
    is_post = "POST" in rule.methods
    return st.fixed_dictionaries(
        {
            "path": in_url.map(lambda part: re.sub("<.*?>", part, rule.rule)),
            "method": st.just("POST" if is_post else "GET"),
            "query_string": st.builds("before={0}&last={0}".format, in_url),
            "headers": st.just({}) | st.dictionaries(st.sampled_from(HEADERS), header_values, max_size=1),
            "data": spoiled(bodies_for(app.view_functions[rule.endpoint])) if is_post else st.just(b""),
        }
    )


def status_of(request, client, table):
    data = request["data"]
    if not isinstance(data, bytes):
        data = json.dumps(data).replace(json.dumps(VERSION), str(table.version))
    headers = {"Content-Type": "application/json", **request["headers"]}
    environ = {"HTTP_HOST": headers.pop("Host", "localhost")}
    with client.open(**{**request, "data": data, "headers": headers}, environ_overrides=environ) as response:
        return response.status_code


def deal(table, rng):
    """Puts any game on the table, a few moves in."""
    game = all_games()[rng.choice(GAMES)]
    table.start(game.set_up(seats_for(game)))
    for _ in range(rng.randrange(6)):
        if table.match.prompt:
            table.play(table.match.prompt.sample(rng), table.version)
