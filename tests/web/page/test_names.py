def test_the_pages_own_sentences_isolate_a_name(open_page):
    said = open_page("/devices").evaluate(
        """async (names) => {
            const { _ } = await import("/static/js/words.js");
            return names.map((name) => _("{name} has {n}", { name, n: 2 }));
        }""",
        ["Åsa", "\u202eAnn", "שרה\u2069"],
    )
    assert said == ["Åsa has 2", "Ann has 2", "\u2068שרה\u2069 has 2"]
