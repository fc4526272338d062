import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.messages import Refusal
from companion.rendering.rng import Rng
from companion.rendering.scenes import cropped
from companion.training.cases import Cases
from companion.training.checkpoints import Checkpoints
from companion.training.examples import Example, scene_of
from companion.training.learner import Learner
from companion.training.lessons import LESSONS, doubts
from companion.training.recipe import NetworkPlan, Recipe, load_recipe
from companion.vision.reader.marks import MARKS
from companion.vision.reader.network import SECOND_MODEL, SHIPPED_MODEL, Model, Network
from companion.vision.reader.patches import Window
from companion.vision.reader.poses import centres, placed

SMALL = """seed = 3
scenes = 24
held_out_scenes = 20
dice = 6
empty_share = 0.1
common_share = 0.1
cropped_share = 0.2
mishap_share = 0.1
""" + "".join(f"[{name}]\ncomponents = 8\nlayers = [6]\npasses = 2\n" for name in LESSONS)


def train(folder, recipe, name="model.npz"):
    (folder / "recipe.toml").write_text(recipe)
    arguments = ["train", "--recipe", str(folder / "recipe.toml"), "--output", str(folder / name)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def recipe_of(model):
    with np.load(model) as arrays:
        return msgspec.json.decode(arrays["recipe"].item(), type=Recipe)


def stop_at(monkeypatch, call):
    """Makes it as if Ctrl-C is pressed before that call of `Learner.learn`. Returns the calls so far."""
    calls, learn = [], Learner.learn

    def counted(*arguments, **more):
        calls.append(None)
        if len(calls) == call:
            raise KeyboardInterrupt
        learn(*arguments, **more)

    monkeypatch.setattr(Learner, "learn", counted)
    return calls


def test_a_recipe_gives_the_same_model_even_if_the_training_is_stopped(tmp_path, monkeypatch):
    assert "classifier" in train(tmp_path, SMALL, "a").output
    calls = stop_at(monkeypatch, 8)  # The classifier's second pass.
    assert "The same command goes on" in train(tmp_path, SMALL, "b").output
    assert train(tmp_path, SMALL, "b").exit_code == 0
    assert len(calls) == 9
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "recipe.toml"]
    assert recipe_of(tmp_path / "a") == load_recipe(tmp_path / "recipe.toml")
    first, second = (Model.load(tmp_path / name) for name in "ab")
    assert first.classifier.layers[0].shape[1] == 6
    for one, other in zip(first, second, strict=True):
        assert all(map(np.array_equal, one.layers, other.layers))


def test_checkpoints_that_are_cut_short_or_of_another_recipe_are_made_anew(tmp_path):
    assert Checkpoints(tmp_path, "one").kept("scenes", lambda: 1) == 1
    assert Checkpoints(tmp_path, "one").kept("scenes", lambda: 2) == 1
    assert Checkpoints(tmp_path, "another").kept("scenes", lambda: 3) == 3
    (tmp_path / "scenes.checkpoint").write_bytes(b"\x80")
    assert Checkpoints(tmp_path, "another").kept("scenes", lambda: 4) == 4


def test_a_place_that_cannot_be_written_is_refused_at_once(tmp_path):
    result = train(tmp_path, SMALL, "nowhere/model.npz")
    assert (result.exit_code, "--output" in result.output) == (1, True)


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
        learner.learn(learner.whitened(inputs), answers, step / 10)
    assert np.mean((learner.network()(inputs)[:, 0] > 0) == answers) > 0.97


@pytest.mark.parametrize("model", [SHIPPED_MODEL, SECOND_MODEL])
def test_the_shipped_models_are_small(model):
    assert model.stat().st_size < 2_000_000


def test_the_second_model_was_fitted_to_the_shipped_recipe():
    assert recipe_of(SECOND_MODEL) == load_recipe()


def test_a_network_answers_the_same_without_its_silent_neurons():
    rng = Rng(2)
    first, last = rng.normal(size=(4, 5)), rng.normal(size=(6, 2))
    first[:, 1] *= 1e-6
    last[3] *= 1e-6
    whole, inputs = Network((first, last)), rng.normal(size=(9, 3))
    assert whole.pruned().layers[0].shape == (4, 3)
    assert whole.pruned()(inputs) == pytest.approx(whole(inputs), abs=1e-4)


def test_a_pose_on_one_pip_of_a_two_may_be_called_a_two_or_no_die_but_not_a_one():
    example = Example(None, placed(0, 26)[None], np.array([MARKS.index("2")]))
    cases = Cases.at(np.array([placed(0, 26, x=0.22 * 26)] * 3), example, jitter=0)
    opinions = np.eye(len(MARKS))[[MARKS.index(mark) for mark in "2 1"]]
    assert doubts(cases, cases.marks, opinions).tolist() == [0, 0, 1]


@pytest.mark.parametrize("kept", [0, 100, 500_000])
def test_a_damaged_model_is_named(tmp_path, kept):
    (tmp_path / "model.npz").write_bytes(SHIPPED_MODEL.read_bytes()[:kept])
    with pytest.raises(Refusal):
        Model.load(tmp_path / "model.npz")
