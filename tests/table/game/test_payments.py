"""Real chips that are moved only as the payments say always equal the scores."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from companion.games import all_games
from companion.messages import Refusal
from companion.table.game.payments import BOX, POT, Transfer, has_pieces, holdings_in
from tests.hasty import hasty_change

WITH_PIECES = [game.id for game in all_games().values() if has_pieces(game.board)]


@pytest.mark.parametrize(
    ("game", "seed"), [*((game, 0) for game in WITH_PIECES), *(("lcr", n) for n in range(1, 9))]
)
def test_piles_that_follow_them_equal_the_scores(evening, game, seed):
    evening.start(game, **({"wins": 5} if game == "lcr" else {}))
    table, rng = evening.table, Random(seed)
    piles, followed = Counter(holdings_in(table.match.state())), 0
    for _ in range(120 if game == "lcr" else 60):
        with suppress(Refusal):
            hasty_change(table, rng)
        payments = table.now.payments
        for stage in payments.stages if payments.version != followed else ():
            for giver, receiver, amount in stage.transfers:
                assert {giver, receiver} <= {*stage.holdings, BOX}
                piles.update({giver: -amount, receiver: amount})
            del piles[BOX]
            assert piles == Counter(stage.holdings)
        followed = payments.version
        assert piles == Counter(holdings_in(table.match.state()))


def test_a_round_is_won_before_the_next_is_dealt(evening):
    evening.start("lcr", "roll 5 5 5", "join Di", "roll 5 5 4", wins=2)
    won, dealt = evening.table.now.payments.stages
    assert (won.round_winner, won.holdings) == ("Cy", {POT: 0, "Ann": 0, "Bo": 0, "Cy": 9, "Di": 0})
    assert dealt.transfers == [Transfer("Cy", "Ann", 3), Transfer("Cy", "Bo", 3), Transfer(BOX, "Di", 3)]


def test_a_redo_of_several_moves_pays_for_them_all(evening):
    evening.start("lcr", "roll 5 1 1", "*roll 5 5 1", company={"robots": {"Bo": "easy"}})
    evening.table.undo(evening.table.version)
    [stage] = evening.table.redo(evening.table.version).payments.stages
    assert stage.transfers == [Transfer("Ann", POT, 1), Transfer("Bo", POT, 2)]


def test_a_bet_leaves_the_last_payments_and_a_restart_does_not_bring_them_back(evening):
    evening.start("fortuna", "bet 2 on 3", "pass", "roll 1 1 1")
    paid = evening.table.now.payments
    evening.play("bet 1 on 1")
    assert evening.table.now.payments == paid
    assert paid.stages
    evening.restart()
    assert not evening.table.now.payments.stages
