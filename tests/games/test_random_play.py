"""What must hold in every game, at any table and with any options."""

from collections import Counter
from gettext import NullTranslations
from itertools import combinations
from random import Random

import pytest

from companion.games import all_games, find_game
from companion.referee import BettingLayout, Checklist, Number, Unit
from companion.referee.events import Dealt, DealtIn, PaidOut, Scored, Transferred
from companion.referee.moves import Bet, Cover, Join, Keep, Leave, Roll, Sit
from companion.referee.notation import parse_move
from companion.referee.offers import Betting, Choosing, Covering, Keeping, Throwing
from companion.referee.prompts import IllegalMove
from companion.referee.referee import Referee
from companion.referee.transcripts import replaying, transcript_of
from companion.wording import Wording

words = Wording(NullTranslations())
POT = None
LONGEST_GAME = 30_000
STRAY_MOVES = [
    *(Roll((2,) * count) for count in range(1, 8)),
    *map(parse_move, ["roll 7", "roll 0 1", "roll 1 2 9", "keep", "keep 1", "keep 2 3", "keep 6 6 6 6 6 6"]),
    *map(parse_move, ["stop", "pass", "pick 0", "pick 4", "pick 31", "pick +", "pick chance", "believe"]),
    *map(parse_move, ["bet 0", "bet 1", "bet 99999", "bet 1 on 3", "bet 1 on passe", "cover 1", "cover 2 2"]),
    *map(parse_move, ["say 2", "say 18", "say 1+2", "say 3+4", "challenge", "challenge 1", "challenge 13"]),
    *map(parse_move, ["solve 7+8", "solve 1/0", "leave 0", "leave 13", "sit 0 Zed", "sit 14 Zed"]),
]


@pytest.mark.parametrize("table_size", ["smallest", "any", "largest"])
@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_random_play(game, table_size):
    rng = Random(game.id + table_size)
    fewest, most = game.players
    size = {"smallest": fewest, "any": rng.randint(fewest, most), "largest": most}[table_size]
    options = {option.name: any_setting(option, rng) for option in game.options}
    referee = Referee(game.set_up([f"Åsa {seat}" for seat in range(size)], options))
    ledger = Counter()
    book(ledger, referee.opening, referee)
    history = [appearance(referee)]
    while referee.prompt:
        assert len(referee.calls) < LONGEST_GAME
        book(ledger, referee.play(random_move(referee, rng)).events, referee)
        history.append(appearance(referee))

    assert referee.outcome.winners
    assert not set(referee.outcome.winners) & set(referee.outcome.losers)
    *_, imported = replaying(transcript_of(referee).encode(), find_game)
    assert appearance(imported) == history[-1]
    for length in [0, *rng.choices(range(min(len(referee.calls), 200)), k=3)]:
        undone = Referee(referee.setup, referee.moves[:length])
        assert appearance(undone) == history[length]
        check_that_only_offered_moves_are_accepted(undone, rng)


def any_setting(option, rng):
    if not isinstance(option, Number):
        return rng.choice(list(option.choices))
    # The highest goals are out of random play's reach.
    return rng.choice([option.min, option.default, option.max if option.max < 1000 else option.default])


def random_move(referee, rng):
    seated = len(referee.table.players)
    if referee.prompt.any_time and rng.random() < 0.05:
        comes = seated == 2 or (seated < 12 and rng.random() < 0.5)
        name = f"Bo {len(referee.calls)}"
        return (
            rng.choice([Join(name), Sit(rng.randint(1, seated + 1), name)])
            if comes
            else Leave(rng.randint(1, seated))
        )
    return referee.prompt.sample(rng)


def book(ledger, events, referee):
    """Keeps the scores from the events alone, and holds them against the table's."""
    board, state = referee.table.board, referee.state()
    for event in events:
        match event:
            case Dealt(each, pot):
                for name in state["scores"]:
                    ledger[name] = each
                ledger[POT] = pot
            case Transferred(giver, receiver, amount):
                assert amount > 0
                ledger[giver] -= amount
                ledger[receiver] += amount
            case DealtIn(player, amount):
                ledger[player] += amount
            case Scored(player, amount):
                assert board.unit not in (Unit.CHIPS, Unit.SWEETS, Unit.COINS, Unit.BUTTONS, Unit.MATCHES), (
                    "chips are only moved"
                )
                assert not isinstance(board, BettingLayout), "stakes are only moved"
                ledger[player] += amount
            case PaidOut(_, amount):
                ledger[POT] -= amount
        assert words(event.sentence())
        if isinstance(event, Scored | Transferred):
            assert words(event.reason())
    assert ledger == Counter({POT: state["pot"], **state["scores"]})
    assert state["pot"] >= 0
    assert board.pot or not state["pot"]
    if isinstance(board, Checklist):
        assert all(player.marks.keys() <= board.boxes.keys() for player in referee.table.players)


def appearance(referee):
    """All that a player can see, in words."""
    table, prompt, outcome = referee.table, referee.prompt, referee.outcome
    said = [table.note, table.need, *(player.note for player in table.players)]
    if prompt:
        said += [prompt.question, *(offer.wording() for offer in prompt.offers)]
    else:
        assert not any(said), "no note outlives the game"
        said += [outcome.verdict(), outcome.reason]
    marks = [dict(holder.marks) for holder in (table, *table.players)]
    return referee.state(), table.round, marks, [words(message or "") for message in said]


def offered(offer):
    """The moves that a page would make controls for. Of all throws, it is the one among the stray moves."""
    match offer:
        case Throwing(count):
            return [Roll((2,) * count)]
        case Choosing(choices, synonyms):
            assert len({words(choice.label) for choice in choices}) == len(choices)
            return [*(choice.move for choice in choices), *synonyms]
        case Keeping(_, keeps):
            return [Keep(dice) for dice in keeps]
        case Betting(most, fields):
            return [Bet(stake, on) for stake in (1, most) for on in fields or [""]]
        case Covering(stakes, most):
            groups = [group for size in (1, 2) for group in combinations(sorted(stakes), size)]
            return [Cover(group) for group in groups if sum(map(stakes.get, group)) <= most]
    return []


def check_that_only_offered_moves_are_accepted(referee, rng):
    legal = [move for offer in referee.prompt.offers for move in offered(offer)]
    for move in rng.sample(legal, min(len(legal), 8)):
        assert parse_move(str(move)) == move
        Referee(referee.setup, [*referee.moves, move])
    before = appearance(referee), referee.moves
    for move in STRAY_MOVES:
        if move not in legal:
            with pytest.raises(IllegalMove) as refusal:
                referee.play(move)
            assert f"{referee.prompt.player.name} may " in words(refusal.value.message)
    assert (appearance(referee), referee.moves) == before
