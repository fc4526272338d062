import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.messages import Refusal
from companion.rendering.chance import Chance
from companion.resources import TRAINING_DATA
from companion.training.fitting import scene_of
from companion.training.learner import Learner
from companion.training.recipe import NetworkPlan, load_recipe
from companion.vision.reader.network import LETTER_MODEL, SHIPPED_MODEL, Model, Network

SMALL = "seed = 3\nscenes = 24\ndice = 6\nempty_share = 0.1\nhard_passes = 1\ncommon_scenes = 2\n" + "".join(
    f"[{name}]\ncomponents = 8\nlayers = [6]\npasses = 2\n" for name in Model._fields
)


def train(folder, recipe, name="model.npz"):
    (folder / "recipe.toml").write_text(recipe)
    arguments = ["train", "--recipe", str(folder / "recipe.toml"), "--output", str(folder / name)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_a_recipe_gives_the_same_model_every_time(tmp_path):
    assert [train(tmp_path, SMALL, name).exit_code for name in "ab"] == [0, 0]
    first, second = (Model.load(tmp_path / name) for name in "ab")
    assert first.judge.layers[0].shape[1] == 6
    assert all(map(np.array_equal, first.judge.layers, second.judge.layers))


@pytest.mark.parametrize(("old", "new"), [("seed", "sede"), ("scenes = 24", "scenes = 0")])
def test_a_faulty_recipe_is_refused_by_name(tmp_path, old, new):
    result = train(tmp_path, SMALL.replace(old, new))
    assert result.exit_code == 1
    assert new.split()[0] in result.output


def test_each_scene_depends_on_its_number_alone():
    recipe = load_recipe()
    assert np.array_equal(scene_of(recipe, 5).picture, scene_of(recipe, 5).picture)
    assert not np.array_equal(scene_of(recipe, 5).picture, scene_of(recipe, 6).picture)


def test_a_network_takes_its_inputs_unwhitened():
    inputs = (Chance(1).normal(size=(20_000, 3)) * (9, 1, 0.2) + 40).astype(np.float32)
    answers = (inputs[:, 1] - 40 > 5 * (inputs[:, 2] - 40)).astype(int)
    learner = Learner(NetworkPlan(3, (16,), 1), classes=2, seed=1)
    for step in range(10):
        learner.learn((inputs, answers), step / 10)
    assert np.mean((learner.network()(inputs)[:, 0] > 0) == answers) > 0.97


@pytest.mark.parametrize(
    ("model", "recipe"), [(SHIPPED_MODEL, "recipe.toml"), (LETTER_MODEL, "letters.toml")]
)
def test_a_shipped_model_is_small_and_has_the_shape_of_its_recipe_less_silent_neurons(model, recipe):
    assert model.stat().st_size < 2_000_000
    for name, network in Model.load(model)._asdict().items():
        planned = getattr(load_recipe(TRAINING_DATA / recipe), name).layers
        for layer, neurons in zip(network.layers[:-1], planned, strict=True):
            assert neurons / 2 < layer.shape[1] <= neurons


def test_a_network_answers_the_same_without_its_silent_neurons():
    chance = Chance(2)
    first, last = chance.normal(size=(4, 5)), chance.normal(size=(6, 2))
    first[:, 1] *= 1e-6
    last[3] *= 1e-6
    whole, inputs = Network((first, last)), chance.normal(size=(9, 3))
    assert whole.pruned().layers[0].shape == (4, 3)
    assert whole.pruned()(inputs) == pytest.approx(whole(inputs), abs=1e-4)


def test_the_letter_recipe_has_mostly_letter_dice():
    marks = [
        mark
        for number in range(30)
        for mark in scene_of(load_recipe(TRAINING_DATA / "letters.toml"), number).marks
    ]
    assert sum(mark in "LCR*1" for mark in marks) > 0.8 * len(marks)


@pytest.mark.parametrize("kept", [0, 100, 500_000])
def test_a_damaged_model_is_named(tmp_path, kept):
    (tmp_path / "model.npz").write_bytes(SHIPPED_MODEL.read_bytes()[:kept])
    with pytest.raises(Refusal):
        Model.load(tmp_path / "model.npz")
