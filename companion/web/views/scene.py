"""What lies on the felt at one moment of a game, live or replayed."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import asdict

from companion.messages import Message
from companion.referee.boards import Board, Checklist
from companion.referee.moves import FACES
from companion.referee.seats import Player
from companion.table.game.aims import aim_of, nearest_in, need_in, stake_in
from companion.table.game.characters import Character
from companion.table.game.payments import Payments
from companion.table.game.snapshot import Match
from companion.web.views.log import Json
from companion.web.views.throw import payments_view, throw_view
from companion.wording import Wording

ROUNDS_ON_THE_SHEET = 10


Cast = Mapping[str, Character]


def scene_view(match: Match, payments: Payments, cast: Cast, words: Wording) -> Json:
    table, aim, need = match.table, aim_of(match), need_in(match)
    return {
        "board": board_view(table.board, words),
        "round": table.round,
        "last_round": table.last_round,
        "goal": table.goal,
        "aim": aim and words(aim),
        "need": need and words(need),
        "stake": stake_in(match),
        "note": table.note and words(table.note),
        "claim": table.claim and table.claim._asdict(),
        "marks": dict(table.marks),
        "seats": _seats_view(match, cast, words),
        "sheet": _sheet(match),
        "throw": throw_view(match, payments),
        "payments": payments_view(payments),
    }


def cast_view(cast: Cast) -> list[Json]:
    return [{"name": name, **character} for name, character in cast.items()]


def board_view(board: Board, words: Wording) -> Json:
    def worded(value: object) -> object:
        match value:
            case Message():
                return words(value)
            case Mapping():
                return [{"id": key, "label": worded(label)} for key, label in value.items()]
            case list() | tuple() | range():
                return list(map(worded, value))
        return value

    parts = {name: worded(value) for name, value in asdict(board).items() if name != "aim"}
    return {**parts, "kind": type(board).__name__.lower(), "faces": board.faces}


def _seats_view(match: Match, cast: Cast, words: Wording) -> list[Json]:
    players, nearest = match.table.players, nearest_in(match)
    return [
        {
            "name": player.name,
            **cast[player.name],
            "score": player.score,
            "playing": player.playing,
            "out": player.out,
            "rounds_won": player.rounds_won,
            "marks": dict(player.marks),
            "note": player.note and words(player.note),
            "hand": player.hand,
            "place": match.places[player.name],
            "leads": player in nearest,
            "sums": _sums(player, match),
        }
        for player in players
    ]


def _sums(player: Player, match: Match) -> Json | None:
    """A checklist's subtotals for a player. The boxes, the bonus and the rest add up to the score."""
    board, options = match.table.board, match.setup.options
    if not isinstance(board, Checklist):
        return None
    threshold = int(options.get("threshold", 0))
    upper = {
        face: player.marks[box]
        for face, box in enumerate(list(board.boxes)[: board.upper], 1)
        if box in player.marks
    }
    total = sum(upper.values())
    is_decided = total >= threshold or len(upper) == board.upper
    bonus = int(options.get("bonus", 0)) * (total >= threshold)
    par = threshold * sum(upper) / sum(FACES)  # As many of each face: three, for 63.
    return {
        "upper": total,
        "ahead": round(total - par),
        "bonus": bonus if is_decided else None,
        "rest": player.score - sum(player.marks.values()) - bonus,
    }


def _sheet(match: Match) -> list[Json]:
    """What each player gained in each of the latest rounds."""
    now = match.table.round
    gains: defaultdict[int, Counter[str | None]] = defaultdict(Counter)
    for move in reversed(match.moves):
        if move.round <= now - ROUNDS_ON_THE_SHEET:
            break
        for event in move.events:
            if event.kind == "scored":
                gains[move.round][event.player] += event.amount
            elif event.kind == "transferred":
                gains[move.round].update({event.giver: -event.amount, event.receiver: event.amount})
    rounds = range(max(1, now - ROUNDS_ON_THE_SHEET + 1), now + 1)
    return [
        {"round": n, "gains": [gains[n].get(name) for name in match.record.state["scores"]]} for n in rounds
    ]
