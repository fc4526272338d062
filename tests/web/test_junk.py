"""A quick, seeded share. `benchmarks/junk.py` runs the same for longer."""

import base64
import json
from random import Random

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from markupsafe import escape

from companion.web.app import create_app
from tests import junk


def quick(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def test_no_junk_in_any_route_gives_a_500(services, caplog):
    app, rng = create_app(services), Random(1)
    for rule in app.url_map.iter_rules():
        junk.deal(services.table, rng)

        @quick(20)
        @given(junk.requests_to(app, rule))
        def is_answered(request):
            assert junk.status_of(request, app.test_client(), services.table) < 500

        is_answered()
    assert not [record for record in caplog.records if record.exc_info]


@quick(100)
@given(content=junk.transcripts())
def test_a_junk_transcript_is_imported_or_refused_by_line(content, client):
    response = client.post(
        "/history/import", json={"name": "f", "content": base64.b64encode(content).decode()}
    )
    assert response.status_code == 200 or response.json["error"].startswith("f, line ")


@quick(100)
@given(expression=junk.expressions)
def test_a_junk_expression_is_played_or_refused(expression, client, services, start):
    start("arithmetic")
    services.table.play(services.table.match.prompt.sample(Random(1)), services.table.version)
    response = client.post(
        "/api/moves", json={"move": f"solve {expression}", "version": services.table.version}
    )
    assert response.status_code in (200, 422)


@quick(100)
@given(name=junk.text | st.text(" \t\u00a0\u00ad\u200b\u200d\u0301\ufeff\x1a\x85e:;", max_size=5))
@example(name="<img src=x onerror=a()>")
@example(name='</script>"\\')
@example(name="{name} %(n)s {{7*7}}")
@example(name="data: 👨‍👩‍👧 שרה")
def test_an_accepted_name_stays_text_and_survives_export_and_import(name, client):
    started = client.post("/api/games", json={"game": "pig", "players": [name, "Other"]})
    if started.status_code != 200:
        assert started.status_code in (400, 422)
        return
    players, number = started.json["players"], started.json["number"]
    with client.get("/api/events") as stream:
        [event] = next(stream.iter_encoded()).rstrip(b"\n").splitlines()
    assert json.loads(event.removeprefix(b"data: "))["players"] == players

    download = client.get(f"/history/{number}/transcript")
    assert download.headers["Content-Disposition"] == f"attachment; filename=pig-{number}.txt"
    upload = {"name": "f", "content": base64.b64encode(download.data).decode()}
    client.post("/history/marks", json={"number": number, "deleted": True})
    client.post("/history/erase-deleted", json={})
    copy = client.post("/history/import", json=upload).json["number"]
    assert copy != number
    assert client.get(f"/history/{copy}/transcript").data == download.data
    assert f"<bdi>{escape(players[0])}</bdi>" in client.get("/history").text
    page = client.get(f"/history/{copy}").text
    steps = json.loads(page.partition('id="steps">')[2].partition("</script>")[0])
    assert list(steps["states"][0]["scores"]) == players
    client.post("/history/marks", json={"number": copy, "deleted": True})  # The name may be drawn again.
