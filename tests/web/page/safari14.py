"""Takes from a page in Chromium what Safari 14.0 lacks."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from companion import web

UNKNOWN = re.compile(
    r"(?<=\d)(cq[a-z]+|[dsl]v[hw])\b"
    r"|(?<=:)(has\(|focus-visible|backdrop)"
    r"|(?<![-\w])(container-type|aspect-ratio|inset|translate|rotate|scale|padding-inline|text-wrap)(?=:)"
)
# A gap is kept in variables, which only a grid heeds. A dialog loses the browser's own styles.
PRELUDE = """
@property --row-gap { syntax: "<length>"; inherits: false; initial-value: 0px; }
@property --column-gap { syntax: "<length>"; inherits: false; initial-value: 0px; }
@property --is-grid { syntax: "<number>"; inherits: false; initial-value: 0; }
* { gap: calc(var(--is-grid) * var(--row-gap)) calc(var(--is-grid) * var(--column-gap)) !important; }
@layer { dialog { all: unset; } }
"""


def _as_variables(gap):
    lengths = re.findall(r"calc\(.*\)|\S+", gap[1])
    return f"--row-gap: {lengths[0]}; --column-gap: {lengths[-1]};"


def _aged(styles):
    styles = UNKNOWN.sub(r"unknown-\g<0>", styles)
    styles = re.sub(r"(?<!-)row-gap:", "--row-gap:", styles)
    styles = re.sub(r"(?<!-)gap: ([^;]+);", _as_variables, styles)
    styles = re.sub(r"display: (inline-)?grid;", r"\g<0> --is-grid: 1;", styles)
    return PRELUDE + re.sub(r"display: (inline-)?flex;", r"\g<0> --is-grid: 0;", styles)


def _send_aged(route):
    file = Path(web.__file__).parent / urlsplit(route.request.url).path.lstrip("/")
    route.fulfill(body=_aged(file.read_text()), content_type="text/css; charset=utf-8")


def age(page):
    """From its next load on."""
    page.route("**/*.css", _send_aged)
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
