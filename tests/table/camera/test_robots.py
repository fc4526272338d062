"""Real dice at a table with robots."""

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.store.records import Source
from companion.table.game.company import company_for


def start(at, real_dice):
    setup = find_game("pig").set_up(["Ann", "Robo"])
    at.table.start(setup, company=company_for(setup, {"Robo": "good"}, real_dice=real_dice))
    at.wait(0.6)
    at.roll(1)


def test_a_throw_on_a_robots_turn_does_not_count_then_or_later(at):
    start(at, real_dice=False)
    at.roll(5)
    at.table.play(parse_move("roll 1"), at.table.version, Source.ROBOT)
    at.wait()
    assert "does not count" in at.croupier.remark.id
    at.roll(3)
    assert at.moves == ["roll 1", "roll 1", "roll 3"]


def test_a_person_may_throw_for_a_robot_when_it_asks(at):
    start(at, real_dice=True)
    at.roll(5), at.roll(2)
    at.table.call_for_dice(at.table.version)
    at.roll(3)
    assert at.moves == ["roll 1", "roll 5", "roll 3"]
