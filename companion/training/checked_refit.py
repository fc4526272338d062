"""From crops to a taught model that has passed its evaluation, or to the reason why there is none."""

from collections.abc import Sequence

from companion.rendering.chance import Chance
from companion.rendering.scenes import random_scene
from companion.training.effort import Effort
from companion.training.evaluation import Outcome, Verdict, score_of
from companion.training.fitting import Track
from companion.training.refitting import refitted
from companion.training.variations import variations
from companion.vision.crops import Crop, split
from companion.vision.reader.network import Model

HANDICAPS = (0, 2, 4, 6)  # In log-odds: a model that claims other people's dice is asked to claim less.
MOST_WRONG = 0.002  # Of the held-back views. With fewer than 500 of them, that is none.
_STOCK_SET_SEED = 0x57_0C
_DICE_IN_A_SCENE = 8


def checked_refit(
    stock: Model,
    in_use: Model,
    crops: Sequence[Crop],
    effort: Effort,
    track: Track = lambda steps, name: steps,
) -> Outcome:
    """The new model must beat the one in use on held-back crops, and match the stock one on stock renders."""
    chance = Chance(len(crops))
    training_set, held_back = split(crops)
    fitted = refitted(stock, training_set, effort, chance, track)

    own_set = variations(held_back, effort.views * len(held_back), chance)
    stock_set = [
        random_scene(Chance(_STOCK_SET_SEED, number), _DICE_IN_A_SCENE)
        for number in track(range(effort.stock_set), "evaluation")
    ]
    before, standard = score_of(in_use, own_set, all_are_known=False), score_of(stock, stock_set)
    for handicap in HANDICAPS:
        taught = fitted.shyer(handicap)
        after = score_of(model := taught.upon(stock), own_set, all_are_known=False)
        if after.wrong > MOST_WRONG * after.dice:  # Better to be asked at every throw than to be misled.
            return Outcome(Verdict.MISREADS, before, after)
        if not after.is_better_than(before):
            return Outcome(Verdict.WORSE_ON_OTHERS if handicap else Verdict.NO_BETTER, before, after)
        if score_of(model, stock_set).is_no_worse_than(standard):
            return Outcome(Verdict.BETTER, before, after, taught)
    return Outcome(Verdict.WORSE_ON_OTHERS, before, after)
