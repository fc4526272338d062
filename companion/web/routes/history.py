"""Past games, read from their records alone."""

from datetime import date

from flask import Blueprint, Response, abort, render_template, request
from flask_babel import format_date
from msgspec import Struct

from companion.games import all_games
from companion.messages import Message, Refusal, msg, nmsg
from companion.referee.boards import Ring
from companion.referee.moves import FACES
from companion.referee.transcripts import BadLine
from companion.store.records import GameRecord
from companion.store.store import NEWEST
from companion.table.game.fairness import verdict_on
from companion.table.game.records import exported, imported
from companion.web.context import body, name_of, services, wording
from companion.web.views.log import Json, move_view
from companion.web.views.table import board_view

GAMES_A_PAGE = 20

history = Blueprint("history", __name__, url_prefix="/history")


class Upload(Struct):
    name: str
    content: bytes  # As base64, since a transcript comes in any encoding.


@history.get("")
def games() -> str:
    store = services().table.store
    before = min(max(request.args.get("before", NEWEST, type=int), 0), NEWEST)
    records = list(store.games(before, GAMES_A_PAGE + 1).items())
    totals = store.totals()
    players = [
        (name, totals["won", name], count) for (what, name), count in totals.items() if what == "played"
    ]
    faces = [totals["face", str(face)] for face in FACES]
    return render_template(
        "history.html",
        games=[_summary(number, record) for number, record in records[:GAMES_A_PAGE]],
        older=records[GAMES_A_PAGE - 1][0] if len(records) > GAMES_A_PAGE else None,
        players=sorted(players, key=lambda player: (-player[1], player[2])),
        faces=faces,
        fairness=wording()(verdict_on(faces)),
    )


@history.get("/<int:number>")
def replay(number: int) -> str:
    record, words = _record(number), wording()
    moves = services().table.store.moves(number)
    states = [record.opening, *(move.state for move in moves)]
    board = all_games()[record.game].board if record.game in all_games() else Ring()
    steps = {
        "board": board_view(Ring(unit=board.unit, pot=board.pot), words),
        "states": [{**state, "seats": _seats(state["scores"])} for state in states],
        "log": [move_view(place, move, words) for place, move in enumerate(moves, 1)],
    }
    return render_template("replay.html", game=_summary(number, record), steps=steps)


@history.get("/<int:number>/transcript")
def transcript(number: int) -> Response:
    record = _record(number)
    response = Response(exported(record, services().table.store.moves(number)), mimetype="text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=f"{record.game}-{number}.txt")
    return response


@history.post("/import")
def upload() -> Json:
    asked = body(Upload)
    try:
        game, moves = imported(asked.content)
    except BadLine as bad:
        where = msg("{file}, line {line}: {cause}", file=asked.name[:80], line=bad.line, cause=bad.message)
        raise Refusal(where) from bad
    return {"number": services().table.store.add_to_history(game, moves)}


def _record(number: int) -> GameRecord:
    return services().table.store.game(number) or abort(404)


def _seats(scores: dict[str, int]) -> list[Json]:
    colours = services().colours.of(scores)
    return [
        {"name": name, "score": score, "colour": colours[name], "playing": True}
        for name, score in scores.items()
    ]


def _summary(number: int, record: GameRecord) -> Json:
    words = wording()
    return {
        "number": number,
        "name": name_of(all_games()[record.game]) if record.game in all_games() else record.game,
        "date": format_date(date.fromisoformat(record.date)),
        "simulated": record.simulated,
        "result": words(_result(record)),
        "reason": record.reason and words(record.reason),
        "seats": _seats(record.state["scores"]),
    }


def _result(record: GameRecord) -> Message:
    if winners := record.state["winners"]:
        return nmsg("{names} won", "{names} won", len(winners), names=winners)
    return msg("Ended early") if record.ended_early else msg("Not finished")
