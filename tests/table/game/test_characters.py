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


def test_nobody_changes_their_looks_or_takes_a_leavers_when_people_come_and_go(evening):
    characters = Characters(evening.store)
    characters.animals.remember({"Ed": 0})
    evening.start("lcr")
    first = characters.in_game(evening.table.match.record)
    evening.play("join Di", "leave 1", "sit 1 Ed", "join ANN")
    cast = characters.in_game(evening.table.match.record)
    assert cast.items() >= first.items()
    assert cast.pop("ANN") == first["Ann"]
    assert len({each["animal"] for each in cast.values()}) == len(cast) == 5
