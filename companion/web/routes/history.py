"""Past games, read from their records alone, and tidying them."""

from flask import Blueprint, Response, abort, render_template, request
from msgspec import Struct
from msgspec.structs import asdict

from companion.messages import Message, Refusal, msg
from companion.referee.moves import FACES
from companion.referee.transcripts import BadLine, doubts_about
from companion.store.erasing import databases_aside
from companion.store.records import GameRecord
from companion.store.renaming import SatTogether
from companion.store.store import NEWEST
from companion.table.game.best_scores import best_scores
from companion.table.game.fairness import verdict_on
from companion.table.game.players import WouldMerge, games_by_player, merges, rename, undo_merge
from companion.table.game.records import exported
from companion.table.game.wins import standings, standings_over
from companion.web.context import LANGUAGES, body, script_words, services, wording
from companion.web.views.history import merge_view, records_view, standings_view, summary_view
from companion.web.views.log import Json
from companion.web.views.replay import steps_view

GAMES_A_PAGE = 20
MOST_WARNINGS = 12
STAND_IN = "Everybody"  # The seat that setup.js makes when nobody is named.

history = Blueprint("history", __name__, url_prefix="/history")


class Upload(Struct):
    name: str
    content: bytes  # As base64, since a transcript comes in any encoding.


class Marks(Struct):
    number: int
    deleted: bool | None = None
    left_out: bool | None = None


class Renaming(Struct):
    old: str
    new: str
    merge: bool = False


@history.get("")
def games() -> str:
    store, characters, words = services().table.store, services().characters, wording()
    lists = {"all": store.games, "parked": store.parked_games, "deleted": store.deleted_games}
    show = asked if (asked := request.args.get("show")) in lists else "all"
    before = min(max(request.args.get("before", NEWEST, type=int), 0), NEWEST)
    records = list(lists[show](before, GAMES_A_PAGE + 1).items())
    totals = store.totals()
    faces = [totals["face", str(face)] for face in FACES]
    return render_template(
        "history.html",
        games=[summary_view(*game, characters, words) for game in records[:GAMES_A_PAGE]],
        older=records[GAMES_A_PAGE - 1][0] if len(records) > GAMES_A_PAGE else None,
        show=show,
        lists=[name for name, some in lists.items() if name in ("all", show) or some(most=1)],
        live=store.live()[1],
        evening=_evening(),
        players=standings_view(standings(totals), characters),
        faces=faces,
        has_damaged_files=bool(databases_aside(store.folder, "damaged")),
        fairness=words(verdict_on(faces)),
    )


@history.get("/records")
def records() -> str:
    contests = best_scores(services().table.store.every_game())
    return render_template("records.html", contests=records_view(contests, services().characters, wording()))


@history.get("/players")
def players() -> str:
    stand_ins = {script_words(code).get(STAND_IN, [STAND_IN])[0] for code in LANGUAGES}
    counts = +games_by_player(services().table.store, stand_ins)
    return render_template(
        "players.html",
        players=counts,
        characters=services().characters.of(counts),
        merges=[merge_view(merge, wording()) for merge in merges(services().table.store)],
    )


@history.get("/<int:number>")
def replay(number: int) -> str:
    game = summary_view(number, _record(number), services().characters, wording())
    return render_template("replay.html", game=game, steps=steps(number))


@history.get("/<int:number>/steps")
def steps(number: int) -> Json:
    near = request.args.get("near", 0, type=int)
    return steps_view(services().table.store, number, _record(number), near, services().characters, wording())


@history.get("/<int:number>/transcript")
def transcript(number: int) -> Response:
    record = _record(number)
    response = Response(exported(record, services().table.store.every_move(number)), mimetype="text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=f"{record.game}-{number}.txt")
    return response


@history.post("/import")
def upload() -> Json:
    asked = body(Upload)
    try:
        number, was_there = services().shelf.add(asked.content)
    except BadLine as bad:
        raise Refusal(_at_line(asked.name, bad.line, bad.message)) from bad
    doubts = doubts_about(asked.content)[:MOST_WARNINGS]
    return {
        "number": number,
        "already_there": was_there,
        "deleted": _record(number).deleted,
        "warnings": [wording()(_at_line(asked.name, *doubt)) for doubt in doubts],
    }


@history.post("/marks")
def mark() -> Json:
    asked = {name: value for name, value in asdict(body(Marks)).items() if value is not None}
    services().shelf.mark(**asked)
    return {"version": services().table.version}


@history.post("/erase-deleted")
def erase_deleted() -> Json:
    try:
        services().backups.erase_deleted()
    finally:
        services().characters.reload()
    return {}


@history.post("/rename")
def rename_player() -> Json:
    asked = body(Renaming)
    try:
        rename(services().table, services().characters, asked.old, asked.new, asked.merge)
    except WouldMerge as question:
        return {"question": wording()(question.message)}
    except SatTogether as clash:
        game = summary_view(clash.number, clash.game, services().characters, wording())
        which = msg("{game}, {date}", game=game["name"], date=game["date"])
        where = msg("{game}, among the deleted games", game=which) if clash.game.deleted else which
        raise Refusal(msg("{problem} See {game}.", problem=clash.message, game=where)) from clash
    return {}


@history.post("/undo-merge")
def part_players() -> Json:
    asked = body(Renaming)
    undo_merge(services().table, services().characters, asked.old, asked.new)
    return {}


@history.post("/new-evening")
def new_evening() -> Json:
    services().evenings.begin_anew()
    return {}


@history.post("/longer-evening")
def longer_evening() -> Json:
    services().evenings.add_the_one_before()
    return {}


def _record(number: int) -> GameRecord:
    return services().table.store.game(number) or abort(404)


def _at_line(file: str, line: int, cause: Message) -> Message:
    return msg("{file}, line {line}: {cause}", file=file[:80], line=line, cause=cause)


def _evening() -> Json | None:
    evenings, latest = services().evenings, services().evenings.latest
    if not (latest.games or latest.earlier):
        return None
    games = services().table.store.games_among(latest.games).values()
    return {
        "is_on": evenings.is_on,
        "has_earlier": bool(latest.earlier),
        "players": standings_view(standings_over(games), services().characters),
    }
