"""The moves that are worth a cheer or a groan."""

from companion.messages import Message, msg
from companion.referee.boards import Checklist
from companion.referee.events import Exclaimed, Out, RoundWon, Scored
from companion.referee.moves import Pick, Roll
from companion.table.game.snapshot import Match
from companion.web.views.log import Json
from companion.wording import Wording

FEWEST_ALIKE = 5


def moment_view(match: Match, words: Wording) -> Json | None:
    moment = moment_in(match) if match.calls else None
    return moment and {"kind": moment[0], "text": words(moment[1])}


def moment_in(match: Match) -> tuple[str, Message] | None:
    call, board = match.calls[-1], match.table.board
    name, has_a_bonus = call.prompt.player.name, isinstance(board, Checklist) and board.upper > 0
    gains = [event.amount for event in call.events if isinstance(event, Scored) and event.player == name]
    if match.outcome:
        return "win", match.outcome.verdict()
    for event in call.events:
        if isinstance(event, RoundWon | Exclaimed):
            return "cheer", event.sentence()
        if isinstance(event, Out):
            return "bust", event.sentence()
    if isinstance(call.move, Pick) and has_a_bonus and len(gains) > 1:
        return "cheer", msg("Bonus!")
    if not isinstance(call.move, Roll):
        return None
    if call.prompt.risk and gains and max(gains) <= 0:
        return "bust", msg("Oh no!")
    hand = call.prompt.aside + call.move.dice
    if len(hand) >= FEWEST_ALIKE and len(set(hand)) == 1:
        return "cheer", msg("Yatzy!") if has_a_bonus else msg("All alike!")
    return None
