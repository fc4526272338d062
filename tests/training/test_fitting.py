import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.messages import Refusal
from companion.rendering.chance import Chance
from companion.training.fitting import scene_of
from companion.training.learner import Learner
from companion.training.recipe import NetworkPlan, load_recipe
from companion.vision.reader.network import SHIPPED_MODEL, Model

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


def test_the_shipped_model_is_small_and_has_the_shape_of_the_recipe():
    assert SHIPPED_MODEL.stat().st_size < 2_000_000
    for name, network in Model.load()._asdict().items():
        assert tuple(layer.shape[1] for layer in network.layers[:-1]) == getattr(load_recipe(), name).layers


@pytest.mark.parametrize("kept", [0, 100, 500_000])
def test_a_damaged_model_is_named(tmp_path, kept):
    (tmp_path / "model.npz").write_bytes(SHIPPED_MODEL.read_bytes()[:kept])
    with pytest.raises(Refusal):
        Model.load(tmp_path / "model.npz")


def test_a_model_of_the_first_format_is_refused_for_that(tmp_path):
    with np.load(SHIPPED_MODEL) as arrays:
        np.savez(tmp_path / "model.npz", **{name: arrays[name] for name in arrays if name != "format"})
    with pytest.raises(Refusal) as refused:
        Model.load(tmp_path / "model.npz")
    assert "another release" in refused.value.message.id
