"""Where dice meet rules: frames in, moves and questions out. Its only clock is the frames'."""

from dataclasses import dataclass
from math import inf

from companion.messages import Message, Refusal
from companion.referee.game import Kind
from companion.referee.moves import Dice, Keep, Move, Roll, Stop
from companion.referee.offers import Throwing
from companion.referee.prompts import Prompt
from companion.store.records import Source
from companion.table import questions
from companion.table.eyes import Eyes, Sight
from companion.table.keeps import Hand
from companion.table.live import Change, LiveTable
from companion.table.questions import Question
from companion.vision.arrivals import Sign
from companion.vision.reading import Picture
from companion.vision.throws import Throw
from companion.vision.wanted import Wanted
from companion.vision.watcher import State, Watcher

# All in seconds.
IDLE = 180
LONGEST_ROLL = 6
TYPING = 6


@dataclass(frozen=True)
class Seen:
    """The last throw, and what must be asked if it could not simply be played."""

    throw: Throw
    version: int
    question: Question | None = None
    kept: Dice | None = None  # The best guess, when that is the question.


class Croupier:
    """One thread calls `see`. Others may read and call the rest while they hold the table's lock."""

    def __init__(self, table: LiveTable, eyes: Eyes, source: Source = Source.CAMERA) -> None:
        self.state = State.READY
        self.remark: Message | None = None
        self._table, self._eyes, self._source = table, eyes, source
        self._version = table.version
        self._seen: Seen | None = None
        self._hand: Hand | None = None
        self._held: Throw | None = None
        self._scruple: Message | None = None  # Why the next throw is to be confirmed.
        self._watcher: Watcher | None = None
        self._sight: Sight | None = None
        self._seconds = self._active_at = self._calm_at = 0.0
        self._counted_at = -inf
        self._begin_a_move()

    @property
    def seen(self) -> Seen | None:
        """Until anything else happens at the table."""
        return self._seen if self._seen and self._seen.version == self._table.version else None

    @property
    def secret(self) -> bool:
        """Dice under a cup are nobody's business until they are challenged."""
        return self._is_bluffing and self._prompt is not None and self._prompt.throwing is None

    def see(self, picture: Picture, seconds: float) -> None:
        with self._table.lock:
            self._seconds, shown = seconds, self._shown()
            self._catch_up()
            watcher, wanted, prompt = self._watching(), self._wanted(), self._prompt
        throw = watcher.see(picture, seconds, wanted) if watcher else None
        with self._table.lock:
            if throw and prompt:
                self._receive(throw, prompt)
            elif watcher and watcher.sign and prompt and self._version == self._table.version:
                self._heed(watcher.sign, prompt)
            self._follow(watcher.state if watcher else State.READY)
            if self._shown() != shown:
                self._table.announce()

    def look_away(self) -> None:
        """No picture is held, and whatever lies there when frames come again is not a throw."""
        self._watcher = None

    def dismiss(self) -> None:
        self._forget()
        self._eyes.asked(None)

    def refuse_an_echo(self, move: Move) -> None:
        """Somebody who types a throw may not notice that the camera was quicker. They can insist."""
        match, is_recent = self._table.match, self._seconds - self._counted_at < TYPING
        last = match.referee.calls[-1].move if match and is_recent and self.seen else None
        if isinstance(last, Roll) and isinstance(move, Roll) and sorted(last.dice) == sorted(move.dice):
            self._counted_at = -inf
            raise Refusal(questions.TYPED_TWICE)

    @property
    def _prompt(self) -> Prompt | None:
        return self._table.match.prompt if self._table.match else None

    @property
    def _is_bluffing(self) -> bool:
        return self._table.match is not None and self._table.match.referee.setup.game.kind is Kind.BLUFF

    @property
    def _is_asking(self) -> bool:
        return self._seen is not None and self._seen.question is not None

    def _shown(self) -> object:
        return self.state, self.remark, id(self._seen)

    def _watching(self) -> Watcher | None:
        if self.secret:
            self.look_away()
            return None
        if self._watcher is None or self._sight is not self._eyes.sight:
            self._sight, self._active_at = self._eyes.sight, self._seconds
            self._watcher = Watcher(self._sight.reader, self._sight.die_size)
        if self._table.paused:
            self._watcher.forget()
            self._active_at = self._seconds
            return None
        return self._watcher

    def _wanted(self) -> Wanted:
        throwing = self._prompt.throwing if self._prompt else None
        return Wanted(
            count=throwing.count if throwing else None,
            letters=None if throwing and throwing.letters else False,
            uncovering=self._is_bluffing and self._table.change is Change.MOVE,
            mending=True,
            stop=self._eyes.sight.stop,
            count_beside=self._hand.count_beside if self._hand else None,
        )

    def _catch_up(self) -> None:
        """With what the tablets have done."""
        table, match = self._table, self._table.match
        if match is None or self._version == table.version:
            return
        moves = zip(reversed(match.moves), reversed(match.referee.calls), strict=True)
        news = [call.move for record, call in moves if record.version > self._version]
        held, was_asked = self._held, self._is_asking
        self._begin_a_move()
        if table.change is not Change.MOVE or any(isinstance(move, Roll) for move in news):
            self._forget()
            self._scruple = questions.OVERTAKEN if self.state is State.ROLLING else None
            return
        was_answered = was_asked and isinstance(news[0], Keep)
        if (was_asked or held) and not was_answered:
            self._forget()
        if held and self._prompt:
            self._call(held, self._prompt, None if was_answered else questions.TOO_EARLY)

    def _begin_a_move(self) -> None:
        self._version, self._active_at = self._table.version, self._seconds
        self._seen = self._held = self._hand = None
        match, prompt = self._table.match, self._prompt
        if match and prompt and prompt.keeping:
            pieces = self._watcher.pieces if self._watcher else ()
            self._hand = Hand(prompt.keeping, pieces, aside=match.referee.calls[-1].prompt.aside)

    def _forget(self) -> None:
        self._seen = self._held = self.remark = None
        if self._watcher:
            self._watcher.forget()

    def _receive(self, throw: Throw, prompt: Prompt) -> None:
        """`prompt` is the one at which the dice landed."""
        scruple = self._scruple or (questions.AFTER_A_BREAK if self._is_idle else None)
        self._scruple = self._held = self._seen = self.remark = None
        self._counted_at = -inf
        if self._version == self._table.version or prompt.is_blind:
            self._call(throw, prompt, scruple)
        else:  # A tap came while it was read, and the next frame will see what that was.
            self._held = throw

    @property
    def _is_idle(self) -> bool:
        return self._seconds - self._active_at > IDLE

    def _call(self, throw: Throw, prompt: Prompt, scruple: Message | None) -> None:
        if prompt.is_blind:
            self._forget()
            self.remark = questions.VOID
        elif prompt.throwing:
            self._call_the_dice(questions.as_written(throw, prompt.throwing), prompt.throwing, scruple)
        elif self._hand:
            self._call_the_keep(throw, self._hand, scruple)
        else:
            self._held, self._seen, self.remark = throw, Seen(throw, self._version), questions.HELD

    def _call_the_keep(self, throw: Throw, hand: Hand, scruple: Message | None) -> None:
        kept = hand.kept(self._watcher.pieces if self._watcher else ())
        if kept is not None and hand.offer.thrown_after(kept) != len(throw.reading.dice):
            kept = None
        if kept is None or scruple or not throw.is_plain:
            self._held, self._seen = throw, Seen(throw, self._version, questions.WHICH_WERE_KEPT, kept)
        elif self._play(Keep(kept)) and self._prompt:
            self._call(throw, self._prompt, None)

    def _call_the_dice(self, throw: Throw, offer: Throwing, scruple: Message | None) -> None:
        question, self.remark = questions.question_about(throw, offer, scruple), None
        if question:
            self._eyes.asked(throw)
        elif self._play(Roll(tuple(throw.reading.faces))):
            self._counted_at = self._seconds
            self._eyes.played(throw)
            if not throw.reading.sure:  # It was short until a keep was tapped, and must not be added to.
                self._forget()
        self._seen = Seen(throw, self._version, question)

    def _heed(self, sign: Sign, prompt: Prompt) -> None:
        if self._is_asking:  # To stop now would lose the throw in question.
            return
        if sign is Sign.ON_THE_SPOT and prompt.allows(Stop()) and not self._is_idle:
            self._forget()
            self._play(Stop())
        elif not (sign is Sign.MOVED and prompt.aside):
            self.remark = questions.SIGNS[sign]

    def _play(self, move: Move) -> bool:
        try:
            self._table.play(move, self._version, self._source)
        except Refusal as refusal:  # The disk may be full.
            self.remark = refusal.message
            return False
        self._begin_a_move()
        return True

    def _follow(self, state: State) -> None:
        self.state = state
        if state is not State.ROLLING:
            self._calm_at = self._seconds
            self.remark = None if self.remark is questions.RESTLESS else self.remark
            self._scruple = None if state is State.READY else self._scruple
        elif self._seconds - self._calm_at > LONGEST_ROLL:
            self.remark = questions.RESTLESS
        elif self._seen and not self._seen.question:
            self._seen = None
