"""Past games, read from their records alone, and where an evening begins."""

from flask import Blueprint, Response, abort, render_template, request, stream_with_context

from companion.referee.moves import FACES
from companion.store.erasing import databases_aside
from companion.store.records import GameRecord
from companion.store.store import NEWEST
from companion.table.history.best_scores import best_scores, bests_beaten
from companion.table.history.fairness import verdict_on
from companion.table.history.players import games_by_player, merges
from companion.table.history.transcripts import exported
from companion.table.history.wins import standings, standings_over
from companion.web.access.admission import is_keeper
from companion.web.context import LANGUAGES, script_words, services, wording
from companion.web.views.history import feat_view, merge_view, records_view, standings_view, summary_view
from companion.web.views.log import Json
from companion.web.views.replay import steps_view
from companion.web.views.spreadsheet import spreadsheet_of

GAMES_A_PAGE = 20
STAND_IN = "Everybody"  # The seat that setup.js makes when nobody is named.

history = Blueprint("history", __name__, url_prefix="/history")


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
        merges=[merge_view(merge, wording()) for merge in merges(services().table.store)]
        if is_keeper()
        else [],
    )


@history.get("/games.csv")
def spreadsheet() -> Response:
    pieces = spreadsheet_of(services().table.store.every_game())
    response = Response(stream_with_context(pieces), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="dice-companion-games.csv")
    return response


@history.get("/<int:number>")
def replay(number: int) -> str:
    game = summary_view(number, _record(number), services().characters, wording())
    return render_template("replay.html", game=game, steps=steps(number))


@history.get("/<int:number>/steps")
def steps(number: int) -> Json:
    near = request.args.get("near", 0, type=int)
    return steps_view(services().table.store, number, _record(number), near, services().characters, wording())


@history.get("/<int:number>/honours")
def honours(number: int) -> Json:
    """What a win means: the bests that were beaten, and the evening's standings if it is a part of that."""
    record, characters = _record(number), services().characters
    feats = bests_beaten(number, record, services().table.store.every_game())
    evening = _evening() if number in services().evenings.latest.games else None
    cast = characters.in_game(record)
    return {
        "feats": [feat_view(feat, wording()) for feat in feats],
        "tonight": [each | cast.get(each["name"], {}) for each in evening["players"]] if evening else [],
    }


@history.get("/<int:number>/transcript")
def transcript(number: int) -> Response:
    record = _record(number)
    response = Response(exported(record, services().table.store.every_move(number)), mimetype="text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=f"{record.game}-{number}.txt")
    return response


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
