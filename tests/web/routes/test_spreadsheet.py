import csv
from datetime import date
from io import StringIO

import pytest


def rows_of(client, language="en", separator=","):
    download = client.get("/history/games.csv", headers={"Accept-Language": language})
    assert download.data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(StringIO(download.data.decode("utf-8-sig")), delimiter=separator))


def test_each_player_of_each_game_that_is_not_deleted_has_a_row(client, services, start):
    start("pig", "roll 6", "roll 6", players=["Åsa", 'Bo "B"'], goal=10)
    start("pig", "roll 2")
    start("pig", "roll 3", "stop", players=["Ann-Marie", "Cy"])
    services.shelf.mark(2, deleted=True)
    today = date.today().isoformat()
    assert [",".join(row) for row in rows_of(client)] == [
        "number,date,game,name,status,player,robot,score,rounds_won,won,simulated,left_out",
        f"3,{today},pig,Pig,unfinished,Ann-Marie,,3,,0,0,0",
        f"3,{today},pig,Pig,unfinished,Cy,,0,,0,0,0",
        f"1,{today},pig,Pig,finished,Åsa,,12,,1,0,0",
        f'1,{today},pig,Pig,finished,Bo "B",,0,,0,0,0',
    ]
    assert rows_of(client, "sv", ";")[3][5] == "Åsa"


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("language", ["en", "nb"])
def test_a_name_is_never_a_formula_whichever_separator_is_expected(language, separator, client, start):
    start("pig", "roll 2", players=["=1+1", "+A1", "-2+3", "@SUM(A1)", "a;=1+1", 'b;"=1+1', "c; =1"])
    cells = [cell for row in rows_of(client, language, separator) for cell in row]
    assert "'=1+1" in "".join(cells)
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


def test_a_score_below_zero_stays_a_number(client, start):
    start("luck", "roll 6 6 6")
    assert rows_of(client)[1][7] == "-10"
