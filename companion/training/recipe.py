"""The numbers that decide what is rendered and how it is learned."""

from pathlib import Path
from typing import Annotated

import msgspec

from companion.messages import Refusal, msg
from companion.resources import TRAINING_DATA
from companion.vision.reader.network import STORED_NAMES

SHIPPED_RECIPE = TRAINING_DATA / "recipe.toml"

Count = Annotated[int, msgspec.Meta(ge=1)]


class NetworkPlan(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How one network is fitted. In each pass it sees every scene, cut afresh."""

    components: Count
    layers: tuple[Count, ...]
    passes: Count
    learning_rate: float = 0.003
    penalty: float = 0.02


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename=STORED_NAMES):
    seed: Annotated[int, msgspec.Meta(ge=0)]
    scenes: Annotated[int, msgspec.Meta(ge=20)]
    dice: Count
    empty_share: Annotated[float, msgspec.Meta(ge=0, le=0.5)]
    finder: NetworkPlan
    centrer: NetworkPlan
    aligner: NetworkPlan
    classifier: NetworkPlan
    letters: bool = False  # For the letter model, which sees little else, and dice of a measured size.
    cropped_share: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0  # Of scenes, so that more dice are cut.
    first_scene: Annotated[int, msgspec.Meta(ge=0)] = 0  # So that two recipes need share no scene.
    common_scenes: Annotated[int, msgspec.Meta(ge=0)] = 0  # Further ones, each with one set of plain dice.
    hard_passes: Annotated[int, msgspec.Meta(ge=0)] = 0  # Of the classifier, on mostly hard cases.


def load_recipe(path: Path = SHIPPED_RECIPE) -> Recipe:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=Recipe)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            msg("The recipe {file} cannot be used: {cause}", file=str(path), cause=str(error))
        ) from error
