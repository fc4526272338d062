"""Players at the simulated table, who choose at random and are as careless as people are."""

from collections import Counter
from dataclasses import replace

from companion.referee.moves import Keep, Roll, Stop
from companion.referee.referee import Referee
from companion.rendering.simulated_table.toss import IVORY, RUBY, mark_on
from companion.rendering.styles import LETTERS
from companion.table.camera.questions import Answer
from tests.gestures import SPOT, room_at
from tests.sensor import FPS, among, without

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
DISTURBED = 0.25  # The share of throws that something comes before.
MISHAP = 0.15  # The share of throws that are not made in one clean go.
PATIENCE = 3  # Seconds that players wait for the table to answer.
READING = 0.6  # Until then, a question may be an old one.


class Family:
    """Keeps a referee of its own, told what was really thrown, to hold the table's moves against."""

    def __init__(self, evening, game, players, options, rng):
        self.at, self.rng, self.tally = evening, rng, Counter()
        self.truth = Referee(game.set_up(NAMES[:players], options))
        evening.collect()
        evening.start(game.id, players=NAMES[:players], **options)

    def play(self):
        while prompt := self.truth.prompt:
            move = prompt.sample(self.rng)
            if isinstance(move, Roll):
                self.throw(move, prompt)
            elif isinstance(move, Keep):
                self.keep(move, prompt)
            else:
                self.choose(move, prompt)
        return self.tally

    def choose(self, move, prompt):
        at = self.at
        if prompt.is_blind and self.happens(0.05, "a throw before a bet or a pick"):
            at.throw(*self.faces(self.truth.setup.game.dice))
            at.wait()
        self.truth.play(move)
        by_hand = isinstance(move, Stop) and at.dice and room_at(SPOT, at.dice) > 100
        if by_hand and self.happens(0.5, "stop by the spot"):
            at.slide(at.dice[-1], SPOT)
            self.tally["stops missed"] += not self.is_answered()
            self.put_right()
            at.collect(leave=at.dice[:-1])
        else:
            self.tally["taps for choices"] += 1
            at.tap(str(move))

    def keep(self, move, prompt):
        at, offer = self.at, prompt.keeping
        if self.rng.random() < DISTURBED:
            self.disturb()
        hand = lying_with(offer.showing, at.dice)
        if len(hand) < len(offer.showing) or self.happens(0.1, "keep tapped and lifted out"):
            self.choose(move, prompt)
            self.throw(self.truth.prompt.sample(self.rng), self.truth.prompt, leave=[])
            return
        kept, older = lying_with(move.dice, hand), without(at.dice, hand)
        if len(kept) < len(move.dice):
            self.tally["a 6 turned to 1"] += 1
            kept.append(at.turn(lying_with([6], without(hand, kept))[0], 1))
            at.wait(0.6)
        elif 0 < len(kept) < min(4, len(hand)) and self.happens(0.3, "kept dice slid aside"):
            kept = at.slide_aside(kept)
            at.wait(self.rng.choice([0, 0.6]))
        self.tally["keeps made with the dice"] += 1
        self.truth.play(move)
        prompt = self.truth.prompt
        self.throw(prompt.sample(self.rng), prompt, leave=kept + older if prompt.aside else [], calm=True)

    def throw(self, move, prompt, leave=None, calm=False):
        at, styles = self.at, self.styles(prompt.throwing)
        faces = move.faces
        if styles[0].marks == LETTERS:
            faces = [{4: "L", 5: "C", 6: "R"}.get(face, 1) for face in move.faces]
            move = Roll(tuple("." if face == 1 else face for face in faces))
        if self.truth.setup.game.kind == "bluff":
            at.slam_cup(*faces), at.wait(), at.lift_cup()
        else:
            if leave is None and self.rng.random() < DISTURBED:
                self.disturb()
            self.cast(faces, styles, self.left_lying(prompt) if leave is None else leave, calm)
        self.truth.play(move)
        self.tally["throws"] += 1
        if self.is_answered():
            self.tally["hands-free"] += 1
        self.put_right()
        if self.truth.setup.game.kind == "bluff":
            at.collect()
        elif self.truth.prompt and not prompt.aside and self.happens(0.01, "undone and typed"):
            at.undo(), at.wave(), at.tap(str(move))

    def cast(self, faces, styles, leave, calm):
        at = self.at
        mishap = self.rng.randrange(4) if self.rng.random() < MISHAP else None
        if mishap == 0 and len(faces) > 1:
            self.tally["one after another"] += 1
            for face, style in zip(faces, styles, strict=True):
                leave = leave + at.throw(face, leave=leave, styles=[style])
                at.wait(0.2)
        elif mishap == 1 and len(faces) > 1:
            self.tally["a die missed the tray"] += 1
            landed = at.throw(*faces[:-1], leave=leave, styles=styles[:-1])
            at.wait(2.4)
            at.throw(faces[-1], leave=leave + landed, styles=styles[-1:])
        elif mishap == 2 and leave:
            self.tally["a lying die struck"] += 1
            at.throw_and_strike(*faces, leave=leave, styles=styles)
        else:
            if mishap == 3 and not calm and len(faces) + len(leave) < 6:
                self.tally["too many dice first"] += 1
                at.throw(*self.faces(len(faces) + 1), leave=leave)
                at.wait(0.6)
            at.throw(*faces, leave=leave, styles=styles)

    def disturb(self):
        at = self.at
        happenings = {
            "an arm": at.wave,
            "a shadow": at.cast_shadow,
            "the lamp switched": at.switch_lamp,
            "the lamp flickering": at.flicker,
            "the tray bumped": at.bump,
            "dice collected": at.collect,
            "dice in an open hand": lambda: at.show_in_hand(*self.faces(3)),
        }
        if at.dice:
            happenings["a die nudged"] = lambda: at.nudge(self.rng.choice(at.dice))
        name = self.rng.choice(list(happenings))
        self.tally[name] += 1
        happenings[name]()
        at.wait()
        if at.question:
            self.note("questions about no throw", name)

    def left_lying(self, prompt):
        """Dice that are set aside, and those that this throw does not need."""
        aside = lying_with(prompt.aside, self.at.dice)
        others = without(self.at.dice, aside)
        spares = others[: max(0, len(others) - prompt.throwing.count)]
        return among(self.at.dice, aside + spares) if self.rng.random() < 0.8 else []

    def is_answered(self):
        """Waits until the table has made the move. It has not if it asks, or says nothing."""
        at, since = self.at, self.at.seconds
        while len(at.table.match.moves) < len(self.truth.calls):
            if at.question and at.seconds > since + READING:
                self.note("asked", at.question.text.id)
                return False
            if at.seconds > since + PATIENCE:
                self.note("told" if at.croupier.remark else "silent", at.croupier.remark)
                return False
            at.wait(1 / FPS)
        at.wait(0.2)
        return True

    def put_right(self):
        at, wanted = self.at, self.truth.moves
        if self.is_astray():
            self.note("wrong or double moves", at.moves[-2:])
            while self.is_astray():
                at.undo()
        while (made := len(at.moves)) < len(wanted):
            move = wanted[made]
            self.tally["taps to help the camera"] += self.taps_for(move)
            at.table.play(move, at.table.version)
            at.wait(1 / FPS)

    def is_astray(self):
        """Which die was the odd one shows only in the scores."""
        referee = self.at.table.match.rewound(len(self.at.moves))
        made, wanted = (list(map(meaning, each.moves)) for each in (referee, self.truth))
        return made != wanted[: len(made)] or (made == wanted and referee.state() != self.truth.state())

    def taps_for(self, move):
        seen = self.at.croupier.last_throw
        if isinstance(move, Keep):
            options = self.at.question.options if self.at.question else ()
            return 1 + len(move.dice) * all(each.kept != move.dice for each in options)
        if not isinstance(move, Roll):
            return 1
        is_guessed = self.at.question and meaning(Roll(tuple(seen.throw.reading.faces))) == meaning(move)
        return 1 if is_guessed and self.at.question.answer is not Answer.NOTHING else 1 + len(move.faces)

    def styles(self, offer):
        style = replace(IVORY, marks=LETTERS) if offer.letters and self.truth.table.round % 2 == 0 else IVORY
        return [style] * (offer.count - 1) + [RUBY if offer.odd_last else style]

    def faces(self, count):
        return self.rng.choices(range(1, 7), k=count)

    def happens(self, share, name):
        happens = self.rng.random() < share
        self.tally[name] += happens
        return happens

    def note(self, name, detail):
        self.tally[name] += 1
        last = [str(move) for move in self.truth.moves[-2:]]
        print(
            f"  {self.truth.setup.game.id}, frame {self.at.filmed}: {name}: {detail}; really {last}",
            flush=True,
        )


def meaning(move):
    """The order of the dice is no matter, and by the rules a lone dot is a 1."""
    return sorted(move.dice) if isinstance(move, Roll) else move


def lying_with(faces, dice):
    """One die for each face, if there is one, and the newest first."""
    found = []
    for face in faces:
        found += [cube for cube in reversed(without(dice, found)) if mark_on(cube) == str(face)][:1]
    return found
