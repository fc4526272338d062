"""What the game expects of the next throw, as the watcher is told it."""

from companion.referee.prompts import Prompt
from companion.table.camera.ledger import Ledger
from companion.table.camera.throwers import arms_of, arms_of_others, next_turn
from companion.table.game.snapshot import Change, Match, Snapshot
from companion.vision.tray.geometry import Spot
from companion.vision.watcher.wanted import Hand, Wanted


def wanted_at(now: Snapshot, ledger: Ledger, stop: Spot | None) -> Wanted:
    match, prompt = now.match, now.prompt
    throwing = prompt.throwing if prompt else None
    letters = None if (throwing and throwing.letters) or (match and match.table.board.letters) else False
    typed = sum(len(each.dice) for each in ledger.typed)
    if not (match and prompt) or _has_backlog(ledger):
        return Wanted(letters=letters, stop=stop, habits=ledger.habits, typed=typed)
    player, following = prompt.player.name, next_turn(match, prompt)
    awaited = [player, following.player] if following else [player]
    arms = [arms_of(name, ledger.samples, match) for name in awaited]
    return Wanted(
        count=throwing.count if throwing else following and following.dice,
        hand=hand_of(match, prompt),
        letters=letters,
        uncovering=bool(throwing and throwing.uncovered) and now.change is Change.MOVE,
        stop=stop,
        arms=[arm for each in arms for arm in each] if all(arms) else (),
        other_arms=arms_of_others(awaited, ledger.samples, match),
        habits=ledger.habits,
        typed=typed,
    )


def hand_of(match: Match, prompt: Prompt) -> Hand | None:
    if not (offer := prompt.keeping):
        return None
    keeps = {keep: offer.thrown_after(keep) for keep in offer.keeps}
    return Hand(offer.showing, keeps, match.calls[-1].prompt.aside, offer.turns)


def _has_backlog(ledger: Ledger) -> bool:
    """Whether the players have got ahead of the game, so that the prompt says nothing of their dice."""
    in_order = [each for each in ledger.waiting if not each.is_adrift]
    return len(in_order) > 1 or bool(in_order and not ledger.question)
