"""Which players are robots, which get help, and what people may do on a robot's turn."""

import secrets
from collections.abc import Iterable, Mapping, Sequence

from companion.messages import Refusal, msg
from companion.referee.game import Setup
from companion.referee.moves import Challenge, Move, Roll
from companion.referee.prompts import Prompt
from companion.referee.seats import Player
from companion.referee.text import tidied, visible
from companion.robots.choices import own_offers
from companion.robots.levels import level_called
from companion.store.records import Company, GameRecord, Robot


def company_for(
    setup: Setup,
    robots: Mapping[str, str],
    coached: Iterable[str] = (),
    real_dice: bool = False,
    counting: Iterable[str] = (),
) -> Company:
    levels = {_seated(name, setup.players): level_called(level) for name, level in robots.items()}
    if len(levels) == len(setup.players) and not setup.game.has_an_end:
        raise Refusal(msg("This has no end, so robots cannot be left to it alone."))
    seated = [Robot(name, levels[name]) for name in setup.players if name in levels]
    coached, counting = (people_among(names, setup.players, seated) for names in (coached, counting))
    return Company(seated, real_dice, coached, secrets.randbits(48) if seated else 0, counting)


def people_among(names: Iterable[str], players: Sequence[str], robots: Sequence[Robot]) -> list[str]:
    people = list(dict.fromkeys(_seated(name, players) for name in names))
    for robot in robots:
        if robot.name in people:
            raise Refusal(msg("{name} is a robot, and needs no coach.", name=robot.name))
    return people


def level_of(record: GameRecord, name: str) -> str | None:
    """The level of the robot with this name, or None for a person."""
    return next((robot.level for robot in record.company.robots if robot.name == name), None)


def people_throw(record: GameRecord, prompt: Prompt) -> bool:
    """Whether a person throws real dice for the awaited robot. Its hidden dice are always on screen."""
    return record.company.real_dice and bool(prompt.throwing and not prompt.throwing.uncovered)


def mover_of(move: Move, prompt: Prompt, players: Sequence[Player]) -> str | None:
    """Whose move this is, or None if anybody may make it, such as leaving the table or ending the game."""
    if isinstance(move, Challenge) and move.seat and move.seat <= len(players):
        return players[move.seat - 1].name
    is_their_own = any(type(move) is offer.answered_by() for offer in own_offers(prompt))
    return prompt.player.name if is_their_own or isinstance(move, Roll) else None


def _seated(typed: str, players: Sequence[str]) -> str:
    for player in players:
        if visible(player).casefold() == tidied(visible(typed)).casefold():
            return player
    raise Refusal(msg("“{name}” is not among the players.", name=typed[:40]))
