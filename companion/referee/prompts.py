"""Whose move it is, and which moves are legal. Checking, controls and random play all derive from this."""

from collections.abc import Callable, Generator, Sequence
from random import Random

from msgspec import Struct

from companion.messages import Message, Refusal, either, msg
from companion.referee.moves import Dice, Move, Stop
from companion.referee.offers import AnyOffer, Choice, Choosing, Keeping, Throwing
from companion.referee.seats import Player


class IllegalMove(Refusal):
    """A move that the rules do not offer now."""


class UnofferedMove(IllegalMove):
    """An illegal move whose message goes on to list the legal ones, in the notation."""

    def __init__(self, objection: Message, prompt: "Prompt") -> None:
        name, legal = prompt.player.name, either(*(offer.wording() for offer in prompt.offers))
        super().__init__(msg("{objection} {name} may {legal}.", objection=objection, name=name, legal=legal))
        self.objection = objection


class TimeLimit(Struct, frozen=True):
    """A time limit. When it runs out the table plays `stop`, as soon as the rules allow that."""

    seconds: int
    per_throw: bool = False  # If not, it runs from the start of the game.


class Risk(Struct, frozen=True):
    """What the next throw may cost."""

    chance: Callable[[Dice], float]  # Given the dice that are kept. It is worked out only to be shown.
    points: int = 0  # The points at stake, for when no Stop gives them.
    why_no_stop: Message | None = None
    label: Message = msg("Risk of losing it all")


class Prompt(Struct, frozen=True):
    player: Player
    offers: Sequence[AnyOffer]
    question: Message | None = None  # None when there is only an ordinary throw to make.
    aside: Dice = ()  # Dice of this turn that are not to be thrown.
    any_time: Sequence[AnyOffer] = ()  # Open to everybody and no part of the turn, such as leaving.
    secret: bool = False  # The dice are under a cup, and nobody else may see them.
    time_limit: TimeLimit | None = None
    risk: Risk | None = None

    def __await__(self) -> Generator["Prompt", Move, Move]:
        return (yield self)

    @property
    def throwing(self) -> Throwing | None:
        return next((offer for offer in self.offers if isinstance(offer, Throwing)), None)

    @property
    def keeping(self) -> Keeping | None:
        return next((offer for offer in self.offers if isinstance(offer, Keeping)), None)

    @property
    def choices(self) -> list[Choice]:
        return [choice for offer in self.offers if isinstance(offer, Choosing) for choice in offer.choices]

    @property
    def is_blind(self) -> bool:
        return any(offer.is_blind() for offer in self.offers)

    @property
    def may_end_the_turn(self) -> bool:
        is_final = any(isinstance(offer, Choosing) and offer.ends_the_game for offer in self.offers)
        return self.allows(Stop()) and not is_final

    def allows(self, move: Move) -> bool:
        return any(type(move) is offer.answered_by() and not offer.objection(move) for offer in self.offers)

    def check(self, move: Move) -> Move:
        """Returns the canonical form of a legal move, or raises `IllegalMove`."""
        for offer in (*self.offers, *self.any_time):
            if type(move) is offer.answered_by():
                if objection := offer.objection(move):
                    raise UnofferedMove(objection, self)
                meant: Move = offer.meant(move)
                return meant
        raise UnofferedMove(msg("“{verb}” is not possible now.", verb=move.verb()), self)

    def sample(self, rng: Random) -> Move:
        return rng.choice(self.offers).sample(rng)
