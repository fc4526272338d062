"""Translated text and JSON output for the subcommands."""

import json
from collections.abc import Mapping

import click
from babel.support import Translations

from companion.games import OwnWords
from companion.resources import TRANSLATIONS
from companion.wording import Wording

_translations = Translations.load(TRANSLATIONS)  # The language of the terminal, if it is one of ours.
_translations.add_fallback(OwnWords(_translations.info().get("language", "en")))
words = Wording(_translations)
words_as_data = Wording(_translations, quote=str)  # For JSON, where a name or a path is left as it is.

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def print_json(line: Mapping[str, object]) -> None:
    click.echo(json.dumps(line))
