def test_three_minutes_run_from_the_throw_however_many_numbers_are_made(evening):
    evening.start("one-to-twenty")
    evening.wait(500)
    evening.play("roll 1 2 3")
    evening.wait(100)
    evening.play("solve 3-2*1")
    evening.wait(79)
    assert evening.table.seconds_left() == 1
    evening.wait(1)
    assert (evening.moves[-1], evening.state["turn"], evening.table.seconds_left()) == ("stop", "Bo", None)


def test_a_pause_stops_the_clock(evening):
    evening.start("twenty-three", "roll 1 2 3 4")
    evening.wait(30)
    evening.table.pause(True)
    evening.wait(1000)
    evening.table.pause(False)
    assert evening.table.seconds_left() == 150


def test_taking_back_the_clock_s_stop_gives_new_time(evening):
    evening.start("twenty-three", "roll 1 2 3 4")
    evening.wait(180)
    evening.table.undo(evening.table.version)
    evening.wait(1)
    assert evening.table.seconds_left() == 179


def test_the_game_clock_lets_the_round_finish_and_survives_a_restart(evening):
    evening.start("eleven-high", players=["Ann", "Bo"], minutes=1)
    evening.wait(45)
    evening.play("roll 5 6")
    evening.restart()
    assert evening.table.seconds_left() == 15
    evening.wait(20)
    assert not evening.state["over"]

    evening.play("roll 4 6")
    evening.wait(0)
    assert (evening.state["winners"], evening.state["scores"]) == (["Ann"], {"Ann": 105, "Bo": 94})

    evening.table.undo(evening.table.version)
    evening.wait(1)
    assert not evening.state["over"]


def test_a_pause_and_the_time_to_think_outlast_a_restart(evening):
    evening.start("one-to-twenty")
    evening.wait(50)
    evening.play("roll 1 2 3")
    evening.wait(100)
    evening.restart()
    assert evening.table.seconds_left() == 80

    evening.wait(1)
    evening.table.pause(True)
    evening.restart()
    evening.wait(500)
    assert (evening.table.now.paused, evening.table.seconds_left()) == (True, 79)
