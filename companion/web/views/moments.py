"""What the last change brought, and the part of it that the page shows large."""

from companion.table.game.moments import Kind, highlight_of, moments_of
from companion.table.game.snapshot import Match, Snapshot
from companion.web.views.log import Json
from companion.wording import Wording


def moments_view(now: Snapshot) -> list[Json]:
    return [moment.public() for moment in moments_of(now)]


def highlight_view(match: Match, words: Wording) -> Json | None:
    if not ((moment := highlight_of(match)) and moment.headline):
        return None
    return {"kind": Kind.BUST if moment.kind is Kind.OUT else moment.kind, "text": words(moment.headline)}
