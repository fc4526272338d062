"""The throws that have been seen and not yet played. Each waits its turn, and none is dropped in silence."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from companion.messages import Message, Refusal, msg
from companion.referee.moves import Dice, Keep, Move, Roll, Stop
from companion.referee.offers import Throwing
from companion.referee.prompts import Prompt
from companion.store.records import Source
from companion.table.camera import questions
from companion.table.camera.echoes import are_alike
from companion.table.camera.keeps import Hand
from companion.table.camera.questions import Answer, Question
from companion.table.camera.throwers import Throwers, next_turn
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Match, Snapshot
from companion.vision.watcher.sides import are_different
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.wanted import Lying

MOST_WAITING = 8  # Each holds a picture.

Expect = Callable[[Throw | None, int], None]  # Is told of the throw that the move after a version stands for.


@dataclass(frozen=True)
class LastThrow:
    """The last throw, and what must be asked if it could not simply be played."""

    throw: Throw
    version: int
    question: Question | None = None
    kept: Dice | None = None  # The best guess, when that is the question.


@dataclass
class Waiting:
    throw: Throw
    doubt: Message | None  # Why it is to be confirmed, however well it was read.
    thrower: str | None = None  # Once that is settled.
    question: Question | None = None
    is_held: bool = False  # Until a choice is made.


class ThrowQueue:
    def __init__(self, table: LiveTable, expect: Expect, source: Source) -> None:
        self.now = table.now  # As far as it has followed the table.
        self.last: LastThrow | None = None
        self.remark: Message | None = None
        self.played: list[Move] = []
        self._table, self._expect, self._source = table, expect, source
        self._waiting: deque[Waiting] = deque()
        self._throwers = Throwers()
        self._hand: Hand | None = None
        self._lying: Lying | None = None  # After the last throw that was played, if it was seen.
        self.must_forget = False

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    @property
    def is_backed_up(self) -> bool:
        """Whether the players have got ahead of the game, so that the prompt says nothing of their dice."""
        return len(self._waiting) > 1 or any(each.is_held for each in self._waiting)

    def take_order_to_forget(self) -> bool:
        """Whether the dice that lie there have been dealt with by other means, since this was last asked."""
        must_forget, self.must_forget = self.must_forget, False
        return must_forget

    def hand(self, lying: Lying) -> Hand | None:
        """The dice from which some are to be kept. An arm may hide a few at first."""
        match, prompt, hand = self.now.match, self.now.prompt, self._hand
        if match and prompt and prompt.keeping and (hand is None or (hand.missing and not self._waiting)):
            found = Hand(prompt.keeping, self._lying or lying, aside=match.calls[-1].prompt.aside)
            self._hand, self._lying = hand if hand and hand.missing <= found.missing else found, None
        return self._hand

    def seek_the_hand_anew(self) -> None:
        self._hand = None

    def add(self, throw: Throw, doubt: Message | None) -> None:
        self.remark = None
        if self._waiting and self._replaces(throw, self._waiting[-1]):
            replaced = self._waiting.pop()
            self.remark = None if throw.mends else questions.REPLACED
            doubt = doubt or (replaced.doubt if throw.mends else None)
            self._waiting.append(Waiting(throw, doubt, replaced.thrower))
        elif len(self._waiting) < MOST_WAITING:
            self.remark = questions.QUEUED if self._waiting else None
            self._waiting.append(Waiting(throw, doubt))
        else:
            self.remark = questions.TOO_MANY_WAITING
        self.serve()

    def dismiss(self) -> None:
        if self._waiting:
            self._waiting.popleft()
        self.last = self.remark = None
        self.must_forget = not self._waiting
        self._expect(None, self.now.version)

    def name_the_thrower(self, player: str) -> None:
        first, match = self._waiting[0] if self._waiting else None, self.now.match
        if not (match and match.prompt and first and first.question and player in first.question.players):
            raise Refusal(msg("Nobody is asking whose throw it was."))
        following = next_turn(match, match.prompt)
        if player in (match.prompt.player.name, following and following.player):
            first.thrower, first.question = player, None
        else:
            self.dismiss()
            self.remark = msg("It is not {name}’s turn, so that throw does not count.", name=player)
        self.serve()

    def follow(self, now: Snapshot, typed: Move | None, is_unseen: bool) -> None:
        """A change that was made on a tablet. `typed` is None unless it was a move.

        After a throw that `is_unseen` by the camera, the dice that lie there may be from a later one.
        """
        is_a_mend = now.change in (Change.CORRECTION, Change.UNMEND)
        awaits_the_same = _awaited(now) == _awaited(self.now)
        self._move_on(now)
        first = self._waiting[0] if self._waiting else None
        if first and is_a_mend and awaits_the_same:
            first.question, first.is_held = None, False  # It is asked anew, of the table as it is now.
        elif typed is None or now.match is None:
            self._drop_all(is_worth_a_word=is_a_mend or now.change is Change.UNDO)
        elif first is None:
            if isinstance(typed, Roll):
                self.must_forget, self.remark = not is_unseen, None
        elif isinstance(typed, Roll) or (first.question and first.question.is_about_the_dice):
            self._settle_by(typed, now.match)
        else:
            self._go_on_after(typed, first)

    def follow_a_robot(self, now: Snapshot) -> None:
        """Its dice are on the screen, so those on the table are as they were."""
        self._move_on(now)
        self._lying = None

    def serve(self) -> None:
        """Plays the throws that wait, until one needs a tap."""
        while self._waiting and self.now.version == self._table.version:
            first, match, prompt = self._waiting[0], self.now.match, self.now.prompt
            if prompt and self._table.now.awaits_a_robot:
                self._drop_all(is_worth_a_word=False)
                self.last = None
                self.remark = msg(
                    "It is {name}’s turn, so that throw does not count.", name=prompt.player.name
                )
            elif first.question or first.is_held:
                return
            elif not (match and prompt) or prompt.is_blind or prompt.secret:
                self._waiting.clear()
                self.last, self.remark, self.must_forget = None, questions.VOID if prompt else None, True
            elif not self._take_a_step(first, match, prompt):
                return

    def play(self, move: Move) -> bool:
        try:
            self._move_on(self._table.play(move, self.now.version, self._source))
        except Refusal as refusal:  # The disk may be full.
            if self.now.version == self._table.version:
                self.remark = refusal.message
                self._waiting.clear()
            return False
        self.played.append(move)
        return True

    def _drop_all(self, is_worth_a_word: bool) -> None:
        were_unseen = len(self._waiting) > 1 or any(not each.question for each in self._waiting)
        self.remark = questions.DROPPED if is_worth_a_word and were_unseen else None
        self._waiting.clear()
        self.must_forget, self._lying = True, None

    def _settle_by(self, typed: Move, match: Match) -> None:
        """The first throw is done with. If it is a later one that was typed, so are all up to that."""
        dice = typed.dice if isinstance(typed, Roll) else ()
        alike = (n for n, each in enumerate(self._waiting) if are_alike(each.throw.reading.faces, dice))
        *_, settled = [self._waiting.popleft() for _ in range(1 + next(alike, 0))]
        self._throwers.learn(match, settled.throw.side)
        self._lying = settled.throw.lying_with(dice) if self._waiting and dice else None
        self.must_forget, self.remark = not self._waiting, None

    def _go_on_after(self, choice: Move, first: Waiting) -> None:
        """A throw that came before the choice is confirmed, unless it is plain whose it was."""
        answer = first.question and first.question.answer
        if answer is Answer.KEEP and isinstance(choice, Keep):
            first.doubt = None
        elif answer is Answer.KEEP or not (answer or first.thrower):
            first.doubt = first.doubt or questions.TOO_EARLY
        first.question, first.is_held, self.remark = None, False, None

    def _move_on(self, now: Snapshot) -> None:
        self.now, self.last, self._hand = now, None, None

    def _replaces(self, throw: Throw, earlier: Waiting) -> bool:
        """Only if a new throw was asked for. Otherwise the players may just as well have gone on."""
        match, question = self.now.match, earlier.question
        if throw.mends or not (match and match.prompt and question):
            return throw.mends
        if earlier.doubt is questions.AFTER_A_BREAK:  # Somebody may only be playing with the dice.
            return True
        return question.asks_for_a_throw and not are_different(throw.side, earlier.throw.side)

    def _take_a_step(self, first: Waiting, match: Match, prompt: Prompt) -> bool:
        """False if it must wait."""
        player = prompt.player.name
        is_settled = first.thrower or first.doubt or self._throwers.goes_on(match, prompt, first.throw.side)
        following = None if is_settled else next_turn(match, prompt)
        if following and following.dice == len(first.throw.reading.dice):
            first.thrower = self._throwers.whose(match, prompt, following.player, first.throw.side)
            if first.thrower is None:
                players = [each.name for each in match.table.still_playing()]
                return self._ask(first, Question(questions.WHOSE, Answer.PLAYER, players=players))
        if first.thrower and first.thrower != player:
            if prompt.may_end_the_turn:
                self.remark = msg("{name} threw, so {other} has stopped.", name=first.thrower, other=player)
                return self.play(Stop())
            if not prompt.throwing:
                waits = msg(
                    "{name}’s throw waits until {other} has chosen.", name=first.thrower, other=player
                )
                return self._hold(first, waits)
            first.doubt = questions.TOO_EARLY
        if prompt.throwing:
            return self._play_the_dice(first, prompt.throwing)
        if hand := self.hand(first.throw.beside):
            return self._play_the_keep(first, hand)
        first.thrower = None
        return self._hold(first, questions.HELD)

    def _play_the_keep(self, first: Waiting, hand: Hand) -> bool:
        throw, kept = first.throw, hand.kept(first.throw.beside)
        if kept is not None and hand.offer.thrown_after(kept) != len(throw.reading.dice):
            kept = None
        if kept is None or first.doubt or not throw.is_plain:
            return self._ask(first, questions.WHICH_WERE_KEPT, kept)
        return self.play(Keep(kept))

    def _play_the_dice(self, first: Waiting, offer: Throwing) -> bool:
        throw = first.throw = questions.as_written(first.throw, offer)
        self._expect(throw, self.now.version)
        if question := questions.question_about(throw, offer, first.doubt):
            return self._ask(first, question)
        roll = Roll(tuple(throw.reading.faces))
        if not (self.play(roll) and self.now.match):
            return False
        self._waiting.popleft()
        self._throwers.learn(self.now.match, throw.side)
        self.last = LastThrow(throw, self.now.version)
        self._lying = throw.lying_with(roll.dice) if self._waiting else None
        # It was short until a keep was tapped, and must not be added to.
        self.must_forget |= not throw.reading.sure and not self._waiting
        return True

    def _ask(self, first: Waiting, question: Question, kept: Dice | None = None) -> bool:
        first.question, self.last = question, LastThrow(first.throw, self.now.version, question, kept)
        return False

    def _hold(self, first: Waiting, remark: Message) -> bool:
        first.is_held, self.last, self.remark = True, LastThrow(first.throw, self.now.version), remark
        return False


def _awaited(now: Snapshot) -> object:
    return now.match and (len(now.match.moves), now.match.state()["turn"], now.match.state()["dice"])
