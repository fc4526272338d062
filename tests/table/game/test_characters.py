from companion.table.game.characters import Characters


def test_colours_are_remembered_and_never_shared(evening):
    Characters(evening.store).colours.remember({"Ann": 0, "Bo": 5})
    Characters(evening.store).colours.remember({"Cy": 5})
    assert Characters(evening.store).colours.of(["Di", "Bo", "Cy", "Ann"]) == {
        "Di": 1,
        "Bo": 5,
        "Cy": 2,
        "Ann": 0,
    }
