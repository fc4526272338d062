import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.messages import Refusal
from companion.rendering.rng import Rng
from companion.rendering.scenes import cropped
from companion.resources import TRAINING_DATA
from companion.training.fitting import scene_of
from companion.training.learner import Learner
from companion.training.recipe import NetworkPlan, Recipe, load_recipe
from companion.vision.reader.network import LETTER_MODEL, SHIPPED_MODEL, Model, Network
from companion.vision.reader.patches import Window
from companion.vision.reader.poses import centres

SMALL = "seed = 3\nscenes = 24\ndice = 6\nempty_share = 0.1\nhard_passes = 1\ncommon_scenes = 2\n" + "".join(
    f"[{name}]\ncomponents = 8\nlayers = [6]\npasses = 2\n"
    for name in ("finder", "centrer", "aligner", "judge")
)


def train(folder, recipe, name="model.npz"):
    (folder / "recipe.toml").write_text(recipe)
    arguments = ["train", "--recipe", str(folder / "recipe.toml"), "--output", str(folder / name)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def recipe_of(model):
    with np.load(model) as arrays:
        return msgspec.json.decode(arrays["recipe"].item(), type=Recipe)


def test_a_recipe_gives_the_same_model_every_time(tmp_path):
    assert [train(tmp_path, SMALL, name).exit_code for name in "ab"] == [0, 0]
    first, second = (Model.load(tmp_path / name) for name in "ab")
    assert first.classifier.layers[0].shape[1] == 6
    assert recipe_of(tmp_path / "a") == load_recipe(tmp_path / "recipe.toml")
    assert all(map(np.array_equal, first.classifier.layers, second.classifier.layers))


@pytest.mark.parametrize(("old", "new"), [("seed", "sede"), ("scenes = 24", "scenes = 0")])
def test_a_faulty_recipe_is_refused_by_name(tmp_path, old, new):
    result = train(tmp_path, SMALL.replace(old, new))
    assert result.exit_code == 1
    assert new.split()[0] in result.output


def test_each_scene_depends_on_its_number_alone():
    recipe = load_recipe()
    assert np.array_equal(scene_of(recipe, 5).picture, scene_of(recipe, 5).picture)
    assert not np.array_equal(scene_of(recipe, 5).picture, scene_of(recipe, 6).picture)


def test_each_die_of_a_cropped_scene_is_where_its_pose_says():
    whole = scene_of(load_recipe(), 5)
    for seed in range(5):
        part = cropped(whole, Rng(seed))
        is_inside = (abs(centres(part.tops) / len(part.picture) - 0.5) < 0.45).all(axis=1)
        before, after = (Window(1, 1).cut(scene.picture, scene.tops[is_inside]) for scene in (whole, part))
        assert len(part.picture) < len(whole.picture)
        assert is_inside.any()
        assert after == pytest.approx(before.astype(int), abs=1)


def test_a_network_takes_its_inputs_unwhitened():
    inputs = (Rng(1).normal(size=(20_000, 3)) * (9, 1, 0.2) + 40).astype(np.float32)
    answers = (inputs[:, 1] - 40 > 5 * (inputs[:, 2] - 40)).astype(int)
    learner = Learner(NetworkPlan(3, (16,), 1), classes=2, seed=1)
    for step in range(10):
        learner.learn((inputs, answers), step / 10)
    assert np.mean((learner.network()(inputs)[:, 0] > 0) == answers) > 0.97


@pytest.mark.parametrize("model", [SHIPPED_MODEL, LETTER_MODEL])
def test_a_shipped_model_is_small(model):
    assert model.stat().st_size < 2_000_000


def test_the_model_that_was_fitted_in_stages_has_the_shape_of_its_recipe_less_silent_neurons():
    for name, network in Model.load()._asdict().items():
        for layer, neurons in zip(network.layers[:-1], getattr(load_recipe(), name).layers, strict=True):
            assert neurons / 2 < layer.shape[1] <= neurons


def test_the_letter_model_was_fitted_to_its_recipe():
    assert recipe_of(LETTER_MODEL) == load_recipe(TRAINING_DATA / "letters.toml")


def test_a_network_answers_the_same_without_its_silent_neurons():
    rng = Rng(2)
    first, last = rng.normal(size=(4, 5)), rng.normal(size=(6, 2))
    first[:, 1] *= 1e-6
    last[3] *= 1e-6
    whole, inputs = Network((first, last)), rng.normal(size=(9, 3))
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
