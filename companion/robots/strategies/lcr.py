"""Left Center Right, whose only choice is whom a wild takes from."""

from companion.messages import Message, msg
from companion.referee.moves import Move, Pick
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.strategy import AnalyticStrategy, Position


class LeftCenterRight(AnalyticStrategy):
    def advise(self, position: Position) -> Advice:
        """Takes from whoever sits farthest away, and of two such from the richer."""
        table, player = position.referee.table, position.prompt.player

        def worth(move: Move) -> float:
            assert isinstance(move, Pick)
            giver = table.in_seat(int(move.choice))
            apart = abs(table.seat_of(giver) - table.seat_of(player))
            return min(apart, len(table.players) - apart) + giver.score / table.in_play()

        return Advice(
            {choice.move: worth(choice.move) for choice in position.prompt.choices} or {THROW: 0},
            Measure.NONE,
        )

    def why(self, position: Position, move: Move) -> Message | None:
        return msg("Chips that lie near you may come your way, so take those that are far off.")


STRATEGY = LeftCenterRight
