"""The numbers that decide what is rendered and how it is learned."""

from pathlib import Path
from typing import Annotated

import msgspec

from companion.messages import Refusal, msg
from companion.resources import TRAINING_DATA

SHIPPED_RECIPE = TRAINING_DATA / "recipe.toml"

Count = Annotated[int, msgspec.Meta(ge=1)]
Share = Annotated[float, msgspec.Meta(ge=0, le=0.5)]
Scenes = Annotated[int, msgspec.Meta(ge=20)]


class NetworkPlan(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How one network is fitted. In each pass it sees every scene, cut afresh."""

    components: Count
    layers: tuple[Count, ...]
    passes: Count
    learning_rate: float = 0.003
    penalty: float = 0.02


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    seed: Annotated[int, msgspec.Meta(ge=0)]
    scenes: Scenes
    held_out_scenes: Scenes  # No network learns from these. The confidence is calibrated on them.
    dice: Count
    empty_share: Share  # Of the scenes: those with only clutter,
    common_share: Share  # those with one set of plain dice,
    cropped_share: Share  # and those whose edge cuts more of the dice.
    # Of the dice, that lean. As many are in glare.
    mishap_share: Annotated[float, msgspec.Meta(ge=0, le=0.3)]
    finder: NetworkPlan
    centrer: NetworkPlan
    aligner: NetworkPlan
    classifier: NetworkPlan


def load_recipe(path: Path = SHIPPED_RECIPE) -> Recipe:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=Recipe)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            msg("The recipe {file} cannot be used: {cause}", file=str(path), cause=str(error))
        ) from error
