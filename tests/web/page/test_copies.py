from random import Random

from companion.store.copies import PIECE


def choose(page, path):
    page.set_input_files("#copy", path)
    page.get_by_role("dialog").get_by_role("button", name="Restore it").click()


def test_a_copy_is_downloaded_and_restored_over_poor_wifi(
    open_page, services, start, caught_up, errors, tmp_path
):
    start("pig", "roll 4")
    services.table.store.set("noise", Random(1).randbytes(PIECE))
    page, tablet = open_page("/copy"), open_page()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a copy").click()
    download.value.save_as(copy := tmp_path / download.value.suggested_filename)
    assert copy.stat().st_size > PIECE
    start("yatzy")

    (short := tmp_path / "short.zip").write_bytes(copy.read_bytes()[:1000])
    choose(page, short)
    page.get_by_text("This is not a whole copy").wait_for()
    assert services.table.match.record.game == "yatzy"

    page.route("**/copy/pieces", lambda route: route.abort(), times=1)
    choose(page, copy)
    page.get_by_text("The copy has been restored").wait_for()
    caught_up(tablet)
    assert tablet.inner_text("#title") == "Pig"
    errors[:] = [error for error in errors if "status of 422" not in error and "ERR_FAILED" not in error]
