"""What a correction would make of the rest of the game. Each later move stays with its player and round."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from msgspec import Struct

from companion.messages import Refusal, msg
from companion.referee.moves import Keep, Move, Pick, Roll, Stop
from companion.referee.notation import parse_move
from companion.referee.prompts import Prompt
from companion.referee.referee import Call
from companion.referee.text import visible
from companion.robots.choices import must_throw
from companion.robots.robot import thrown
from companion.robots.rule_of_thumb import heuristic_move
from companion.store.records import MoveRecord, Source
from companion.table.game.company import level_of, people_throw
from companion.table.game.records import brought_up_to, played
from companion.table.game.snapshot import Match, Stale


class Correction(Struct, frozen=True):
    """A request to change one move. It names no version of the table, so play may go on meanwhile."""

    game: int
    number: int  # Of the move, from 1.
    was: str
    move: str | None = None  # The new move, or None to give the throw to the next player.
    shifts_all: bool = False  # The next player ended that turn too, so all later ones move a seat on.
    answers: Sequence[str] = ()  # The moves that were asked for, in order.
    drops_the_rest: bool = False  # Drop the later moves rather than answer the next question.
    may_drop: int | None = None  # How many moves the players have agreed to drop, once asked.


@dataclass(frozen=True)
class Later:
    """A move that is yet to be played again."""

    number: int
    record: MoveRecord
    call: Call
    falls_anywhere: bool = False  # It goes to whoever is awaited.


class Draft:
    """The game as a correction would leave it, or as far as the first move that must be asked for."""

    def __init__(self, match: Match, correction: Correction) -> None:
        number = correction.number
        named = match.moves[number - 1 : number] if match.number == correction.game and number > 0 else []
        if [move.text for move in named] != [correction.was]:
            raise Stale(msg("That move has just been changed. Have another look."))
        if named[0].source is Source.ROBOT:
            raise Refusal(msg("{name} is a robot, and makes its own moves.", name=named[0].player))
        self.before, self.correction = match, correction
        self.dropped: list[Later] = []
        self.changed: list[int] = []  # The numbers of the moves that are new, or have a new player.
        self.took_a_late_move = False
        self._changes_a_round = False  # A later move falls in another round, or its round has another winner.
        self._answers = deque(correction.answers)
        first = number - 1 - (correction.move is None and _follows_a_keep(match, number))
        self._referee, self._moves = match.rewound(first), list(match.moves[:first])
        self._later = deque(
            Later(place + 1, match.moves[place], match.calls[place])
            for place in range(first, len(match.moves))
        )
        is_begun = self._hand_over() if correction.move is None else self._replace(correction.move)
        self.is_asking = not (is_begun and self._play_the_later()) and not correction.drops_the_rest
        # The move that cannot stand as it is, or else the one that must wait for the answer.
        self.next_old = self._later[0] if self.is_asking else None
        self.dropped += [] if self.is_asking else self._later
        record = brought_up_to(match.record, self._referee)
        self.after = Match.of(match.number, record, self._moves, self._referee)
        self.prompt = self._referee.prompt

    @property
    def is_agreed(self) -> bool:
        """Whether the correction can be saved: it is a simple one, or the players have confirmed it."""
        asked = self.correction
        if asked.may_drop is None:
            is_plain = not (self.is_asking or self.dropped or self._changes_a_round)
            return is_plain and not asked.answers and asked.move is not None
        return not self.is_asking and len(self.dropped) <= asked.may_drop

    def _replace(self, text: str) -> bool:
        old, move = self._later.popleft(), parse_move(visible(text))
        self._play(move, old if move == old.call.move else None)
        return True

    def _hand_over(self) -> bool:
        """Gives the throw to the next player, by ending the turn before it. False if an answer is needed."""
        if not isinstance(self.before.calls[self.correction.number - 1].move, Roll):
            raise Refusal(msg("Only a throw can be given to the next player."))
        if isinstance(self._later[0].call.move, Keep):  # It was only inferred from the throw.
            self._later.popleft()
        throw, prompt = self._later[0], self._referee.prompt
        assert prompt
        turn = throw.record.round, throw.record.player
        *moved, last = takewhile(lambda each: (each.record.round, each.record.player) == turn, self._later)
        ends_it = isinstance(last.call.move, Stop | Pick) and prompt.allows(last.call.move)
        self.took_a_late_move = ends_it and not (prompt.is_blind or self.correction.shifts_all)
        self._later = deque(
            Later(each.number, each.record, each.call, not self.took_a_late_move or each.number < last.number)
            for each in self._later
        )
        if any(each.falls_anywhere and each.record.source is Source.ROBOT for each in self._later):
            raise Refusal(msg("A robot has moved since, so that throw cannot be given to the next player."))
        if self.took_a_late_move:
            del self._later[len(moved)]
            self._play(last.call.move, last, is_news=True)
        elif prompt.may_end_the_turn:
            self._play(Stop())
        while (prompt := self._referee.prompt) and (self._referee.table.round, prompt.player.name) == turn:
            if not self._take_an_answer():
                return False
        record = self.before.record
        if prompt and level_of(record, prompt.player.name) and not record.company.real_dice:
            raise Refusal(msg("{name} is a robot, and makes its own moves.", name=prompt.player.name))
        return True

    def _play_the_later(self) -> bool:
        """Replays the moves after the corrected one. Returns False if an answer is needed."""
        while self._later and (prompt := self._referee.prompt):
            old = self._later[0]
            lead = 0 if old.falls_anywhere else self._lead_of(old, prompt)
            move = _adapted(old.call, prompt)
            if (lead <= 0 and _is_any_time(move, prompt)) or (lead == 0 and prompt.allows(move)):
                self._play(move, self._later.popleft())
            elif lead < 0 or (lead == 0 and self._is_one_too_many(old, prompt)):
                self.dropped.append(self._later.popleft())
            elif lead == 0 and _throws_all_again(move, prompt):
                self._play(Keep(()))
            elif not (answer := self._take_an_answer()):
                return False
            elif lead == 0 and type(answer) is type(move):
                self._later.popleft()
        return True

    def _lead_of(self, old: Later, prompt: Prompt) -> int:
        """How far an old move's turn is ahead of the awaited one. Negative if it is over or left out."""
        seats = [player.name for player in self._referee.table.players]
        last, player = self._moves[-1].player, old.record.player
        if rounds := old.record.round - self._referee.table.round:
            return rounds
        if player not in seats:
            return -1
        start = seats.index(last) if last in seats else 0
        from_the_last = seats[start:] + seats[:start]
        return from_the_last.index(player) - from_the_last.index(prompt.player.name)

    def _is_one_too_many(self, old: Later, prompt: Prompt) -> bool:
        """Whether an old move is surplus: none of its kind is legal, but a later one in its turn is."""
        turn = old.record.round, old.record.player
        rest = takewhile(lambda each: (each.record.round, each.record.player) == turn, self._later)
        kinds = [offer.answered_by() for offer in prompt.offers]
        is_open = type(old.call.move) in kinds or _throws_all_again(old.call.move, prompt)
        return not is_open and any(prompt.allows(each.call.move) for each in rest)

    def _take_an_answer(self) -> Move | None:
        prompt, record = self._referee.prompt, self.before.record
        if (
            prompt
            and level_of(record, prompt.player.name)
            and not (people_throw(record, prompt) and must_throw(prompt))
        ):
            return self._let_the_robot_answer(prompt)
        if not self._answers:
            return None
        self._play(move := parse_move(self._answers.popleft()))
        return move

    def _let_the_robot_answer(self, prompt: Prompt) -> Move:
        """Plays a robot's move. It is seeded, so that the draft that was shown is the one that is saved."""
        seed = self.before.record.company.seed
        rng = Random(f"mend {seed} {len(self._moves)}")
        move = thrown(heuristic_move(prompt, rng), prompt, rng, seed)
        self._moves.append(played(self._referee, move, Source.ROBOT, version=0))
        self.changed.append(len(self._moves))
        return move

    def _play(self, move: Move, old: Later | None = None, is_news: bool = False) -> None:
        new = played(self._referee, move, old.record.source if old else Source.TABLET, version=0)
        self._moves.append(new)
        if old and _place_in_the_rounds(new) != _place_in_the_rounds(old.record):
            self._changes_a_round = is_news = True
        if is_news or not old or (new.text, new.player) != (old.record.text, old.record.player):
            self.changed.append(len(self._moves))


class UnconfirmedCorrection(Refusal):
    """A correction that waits for an answer, or for a yes to what it would change."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(msg("This changes more than one move."))
        self.draft = draft


def _follows_a_keep(match: Match, number: int) -> bool:
    return number > 1 and isinstance(match.calls[number - 2].move, Keep)


def _place_in_the_rounds(move: MoveRecord) -> tuple[int, list[str | None]]:
    """The move's round, and who won a round by it."""
    return move.round, [event.player for event in move.events if event.kind == "roundwon"]


def _adapted(old: Call, prompt: Prompt) -> Move:
    """An old move adapted to the correction: a misread die that was kept gets its corrected face."""
    if not (isinstance(old.move, Keep) and old.prompt.keeping and prompt.keeping):
        return old.move
    kept, was, now = map(Counter, (old.move.dice, old.prompt.keeping.showing, prompt.keeping.showing))
    misread = (kept & was) - now
    really = sorted((now - was).elements())[: misread.total()]
    return Keep(tuple(sorted([*(kept - misread).elements(), *really])))


def _is_any_time(move: Move, prompt: Prompt) -> bool:
    return any(type(move) is offer.answered_by() and not offer.objection(move) for offer in prompt.any_time)


def _throws_all_again(move: Move, prompt: Prompt) -> bool:
    offer = prompt.keeping
    return bool(
        offer and isinstance(move, Roll) and () in offer.keeps and len(move.faces) == len(offer.showing)
    )
