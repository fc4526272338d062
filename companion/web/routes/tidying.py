"""Changing the history: importing, deleting and erasing games, and renaming players."""

from flask import Blueprint
from msgspec import Struct
from msgspec.structs import asdict

from companion.messages import Message, Refusal, msg
from companion.referee.transcripts import BadLine, warnings_in
from companion.store.renaming import SatTogether
from companion.table.history.players import WouldMerge, rename, undo_merge
from companion.web.context import body, services, wording
from companion.web.views.history import summary_view
from companion.web.views.log import Json

MOST_WARNINGS = 12

tidying = Blueprint("tidying", __name__, url_prefix="/history")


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


@tidying.post("/import")
def upload() -> Json:
    asked = body(Upload)
    try:
        number, was_there = services().shelf.add(asked.content)
    except BadLine as bad:
        raise Refusal(_at_line(asked.name, bad.line, bad.message)) from bad
    doubts = warnings_in(asked.content)[:MOST_WARNINGS]
    return {
        "number": number,
        "already_there": was_there,
        "deleted": bool((game := services().table.store.game(number)) and game.deleted),
        "warnings": [wording()(_at_line(asked.name, *doubt)) for doubt in doubts],
    }


@tidying.post("/marks")
def mark() -> Json:
    asked = {name: value for name, value in asdict(body(Marks)).items() if value is not None}
    services().shelf.mark(**asked)
    return {"version": services().table.version}


@tidying.post("/erase-deleted")
def erase_deleted() -> Json:
    try:
        services().backups.erase_deleted()
    finally:
        services().characters.reload()
    return {}


@tidying.post("/rename")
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


@tidying.post("/undo-merge")
def part_players() -> Json:
    asked = body(Renaming)
    undo_merge(services().table, services().characters, asked.old, asked.new)
    return {}


def _at_line(file: str, line: int, cause: Message) -> Message:
    return msg("{file}, line {line}: {cause}", file=file[:80], line=line, cause=cause)
