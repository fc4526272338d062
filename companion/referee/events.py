"""What a move brought about. Events drive the animation and the log, and each can be said as a sentence."""

from collections.abc import Sequence

from msgspec import Struct

from companion.messages import Message, msg
from companion.referee.boards import Unit
from companion.referee.expressions import answers, typeset
from companion.referee.moves import Dice


class Event(Struct, frozen=True, tag_field="kind", tag=str.lower):
    def sentence(self) -> Message:
        raise NotImplementedError

    def reason(self) -> Message | None:
        return None


class Dealt(Event, frozen=True):
    each: int
    pot: int
    unit: Unit

    def sentence(self) -> Message:
        if not self.each:
            return msg("The pot starts with {amount}", amount=self.unit.amount(self.pot))
        return msg("Everyone starts with {amount}", amount=self.unit.amount(self.each))


class DealtIn(Event, frozen=True):
    player: str
    amount: int
    unit: Unit

    def sentence(self) -> Message:
        return msg("{name} is dealt {amount}", name=self.player, amount=self.unit.amount(self.amount))


class Transferred(Event, frozen=True):
    giver: str | None  # None is the pot.
    receiver: str | None
    amount: int
    unit: Unit
    why: Message

    def sentence(self) -> Message:
        amount = self.unit.amount(self.amount)
        if self.giver is None:
            return msg("{name} takes {amount} from the pot", name=self.receiver or "", amount=amount)
        if self.receiver is None:
            return msg("{name} puts {amount} in the pot", name=self.giver, amount=amount)
        return msg("{name} gives {amount} to {other}", name=self.giver, amount=amount, other=self.receiver)

    def reason(self) -> Message:
        return self.why


class PaidOut(Event, frozen=True):
    winners: Sequence[str]
    amount: int

    def sentence(self) -> Message:
        return msg("The pot of {amount} goes to {names}", amount=self.amount, names=self.winners)


class Scored(Event, frozen=True):
    player: str
    amount: int
    unit: Unit
    why: Message

    def sentence(self) -> Message:
        if self.unit is Unit.STEPS:
            return self._steps()
        if self.amount > 0:
            return msg("{name} gains {amount}", name=self.player, amount=self.unit.amount(self.amount))
        if self.amount < 0:
            return msg("{name} loses {amount}", name=self.player, amount=self.unit.amount(-self.amount))
        return msg("{name} gains nothing", name=self.player)

    def _steps(self) -> Message:
        steps = self.unit.amount(abs(self.amount))
        if self.amount > 0:
            return msg("{name} moves {steps}", name=self.player, steps=steps)
        if self.amount < 0:
            return msg("{name} moves {steps} back", name=self.player, steps=steps)
        return msg("{name} does not move", name=self.player)

    def reason(self) -> Message:
        return self.why


class Out(Event, frozen=True):
    player: str
    why: Message

    def sentence(self) -> Message:
        return msg("{name} is out", name=self.player)

    def reason(self) -> Message:
        return self.why


class RoundWon(Event, frozen=True):
    player: str

    def sentence(self) -> Message:
        return msg("{name} wins the round", name=self.player)


class BestAnswer(Event, frozen=True):
    """The best expression that the dice allowed. It is searched for only when shown, to keep replay quick."""

    dice: Dice
    lowest: int
    highest: int

    def sentence(self) -> Message:
        if not (ways := answers(self.dice, range(self.lowest, self.highest + 1))):
            return msg("These dice cannot make {number}", number=self.highest)
        return msg("The best answer was {sum} = {value}", sum=typeset(ways[max(ways)]), value=max(ways))


class Announced(Event, frozen=True):
    news: Message

    def sentence(self) -> Message:
        return self.news


class Told(Announced, frozen=True):
    """An announcement that describes the move itself, in the game's own words."""


class Exclaimed(Announced, frozen=True):
    """An announcement that the whole table has waited for, and that is shown large."""
