from functools import cache
from typing import NamedTuple

from companion.games.common.bluffing import lift_the_cup
from companion.games.common.options import known_as, short, yes_or_no
from companion.games.common.patterns import showing
from companion.games.common.races import last_one_left
from companion.referee import (
    FACES,
    Blurb,
    Cups,
    Dice,
    Example,
    Kind,
    Message,
    Names,
    Number,
    Only,
    Outcome,
    Player,
    Preset,
    Strategy,
    Table,
    Unit,
    game,
    msg,
    nmsg,
)
from companion.referee.moves import Challenge, Say
from companion.referee.offers import Bidding, Choice, Choosing
from companion.referee.prompts import Prompt
from companion.referee.table import Claim


class Bid(NamedTuple):
    """At least so many dice of a face. Bids are ordered as their tuples are."""

    times: int
    face: int

    @staticmethod
    def of(move: Say) -> "Bid":
        return Bid(*map(int, move.claim.split("x")))

    def counting(self, wild: bool) -> Dice:
        return (self.face, 1) if wild else (self.face,)

    def worded(self) -> Message:
        return [
            nmsg("{n} one", "{n} ones", self.times),
            nmsg("{n} two", "{n} twos", self.times),
            nmsg("{n} three", "{n} threes", self.times),
            nmsg("{n} four", "{n} fours", self.times),
            nmsg("{n} five", "{n} fives", self.times),
            nmsg("{n} six", "{n} sixes", self.times),
        ][self.face - 1]


@game(
    id="liars-dice",
    names=Names("Liar’s Dice", "Lögnarens tärningar", "Løgnerens terninger"),
    also_called=["Liar's Dice", "Perudo", "Tænkeboks"],
    differences={
        "Perudo": msg("Perudo also has bids on 1s, calza and the palifico round. We have none of those."),
        "Tænkeboks": msg("In Tænkeboks all but the loser put a die away, and a run counts. Not so here."),
    },
    kind=Kind.BLUFF,
    dice=5,
    players=(2, 6),
    typical_throws=63,
    board=Cups(unit=Unit.DICE, aim=msg("Be the last with dice")),
    options=[Number("cup", msg("Dice to start with"), 5, 1, 6), yes_or_no("wild", msg("A 1 is wild"), "yes")],
    presets=[short(cup=3), known_as("Tænkeboks", cup=4), Preset(msg("No wilds"), {"wild": "no"})],
    blurb=Blurb(msg("Bid on everybody’s dice, though you see only your own."), minutes=25, age=9),
    card=[
        msg("Everybody throws {cup} dice under a cup, and peeks."),
        msg("Bid that at least so many of a face lie under all the cups."),
        Only(msg("A 1 counts as any face, and cannot be bid."), "wild", ["yes"]),
        msg("The next player bids more dice, or as many of a higher face, or challenges."),
        msg("Then all show their dice, and whoever was wrong loses one. The last with dice wins."),
    ],
    rulings=[
        msg("The cups are lifted one at a time, beginning with the bidder’s."),
        msg("Whoever loses a challenge opens the next round."),
    ],
    examples=[Example((4, 4, 1, 2, 6), msg("Three fours, since a 1 is wild"))],
    strategy=Strategy("liars_dice"),
)
async def liars_dice(table: Table, cup: int, wild: str) -> Outcome:
    table.deal(cup)
    opener = table.players[0]
    for _ in table.rounds():
        for player in table.around():
            table.shake(player, player.score)
        bidder, bid = await bid_until_challenged(table, opener, wild == "yes")
        holds = await lift_the_cups(table, bidder, bid, wild == "yes")
        loser = table.next_in(bidder) if holds else bidder
        table.take_away(loser, 1, msg("the bid held") if holds else msg("the bid was too high"))
        if len(table.still_playing()) == 1:
            break
        opener = loser if loser.playing else table.next_in(loser)
    return last_one_left(table)


async def bid_until_challenged(table: Table, player: Player, wild: bool) -> tuple[Player, Bid]:
    """Returns the last bidder and their bid. The last round's dice stay in view until the first bid."""
    bidder, bid = player, Bid(0, 6)
    while True:
        challenge = Choice(Challenge(), msg("{name} challenges", name=player.name))
        offers = [*bids_above(bid, table.in_play(), wild), *([Choosing([challenge])] if bid.times else [])]
        question = (
            msg("Bid higher, or challenge") if bid.times else msg("All throw under their cups. Then bid")
        )
        if not isinstance(move := await Prompt(player, offers, question, secret=True), Say):
            table.tell(msg("{name} challenges", name=player.name))
            return bidder, bid
        bidder, bid, player = player, Bid.of(move), table.next_in(player)
        table.wipe_notes()
        table.tell(msg("{name} bids {bid}", name=bidder.name, bid=bid.worded()))
        table.claim = Claim(bidder.name, (bid.face,), bid.times, bid.counting(wild))


@cache
def choice_of(bid: Bid) -> Choice:
    return Choice(Say("{}x{}".format(*bid)), bid.worded(), dice=(bid.face,) * bid.times)


def bids_above(last: Bid, in_play: int, wild: bool) -> list[Bidding]:
    """The offer of all higher bids, in a list that is empty if there are none."""
    bids = (Bid(times, face) for times in range(1, in_play + 1) for face in FACES[wild:])
    choices = [choice_of(bid) for bid in bids if bid > last]
    return [Bidding(choices)] if choices else []


async def lift_the_cups(table: Table, bidder: Player, bid: Bid, wild: bool) -> bool:
    """Counts the dice cup by cup, and returns whether the bid holds."""
    found = 0
    for player in table.around(bidder):
        table.note = msg("Bid: {bid}. Found: {found}", found=found, bid=bid.worded())
        player.hand = await lift_the_cup(table, player, player.score)
        table.counted = showing(player.hand, *bid.counting(wild))
        found += len(table.counted)
        table.announce(msg("That makes {found}", found=found))
    table.note = None
    if found >= bid.times:
        table.exclaim(msg("True! {found} in all", found=found))
    else:
        table.exclaim(msg("A bluff! {found} in all", found=found))
    return found >= bid.times
