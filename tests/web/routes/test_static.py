import gzip

SCRIPT = "/static/js/play.js"
GZIP = {"Accept-Encoding": "gzip, deflate"}


def test_a_script_is_compressed_for_those_who_ask_and_is_not_sent_twice(client):
    with client.get(SCRIPT) as plain, client.get(SCRIPT, headers=GZIP) as packed:
        assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
        assert gzip.decompress(packed.data) == plain.data
        assert "Accept-Encoding" in plain.vary
    with client.get(SCRIPT, headers={**GZIP, "If-None-Match": packed.headers["ETag"]}) as again:
        assert again.status_code == 304


def test_a_page_which_may_hold_a_secret_is_not_compressed(client):
    assert client.get("/devices", headers=GZIP).content_encoding is None
