from companion.table.game.colours import Colours


def test_colours_are_remembered_and_never_shared(evening):
    Colours(evening.store).remember({"Ann": 0, "Bo": 5})
    Colours(evening.store).remember({"Cy": 5})
    assert Colours(evening.store).of(["Di", "Bo", "Cy", "Ann"]) == {"Di": 1, "Bo": 5, "Cy": 2, "Ann": 0}
