from pathlib import Path

SIZES = [{"width": 1024, "height": 768}, {"width": 768, "height": 1024}, {"width": 360, "height": 700}]
# What browsers leave of tablets and phones, and of a tablet at twice the zoom.
LOW_TABLET, PHONE, ZOOMED = (
    {"width": 1024, "height": 690},
    {"width": 360, "height": 640},
    {"width": 512, "height": 345},
)
SIDEWAYS = {"width": 740, "height": 340}
REAL_SIZES = [
    LOW_TABLET,
    {"width": 768, "height": 950},
    {"width": 1280, "height": 700},
    {"width": 390, "height": 664},
    PHONE,
    ZOOMED,
]
TV, SMALLEST = {"width": 1920, "height": 1080}, {"width": 320, "height": 568}


def faults_on(page):
    layout, legibility = (
        Path(__file__).with_name(name).read_text() for name in ("faults.js", "legibility.js")
    )
    is_a_tablet = page.viewport_size["width"] > 700 and page.viewport_size["height"] >= 560
    return page.evaluate(layout, is_a_tablet) + page.evaluate(legibility)


def resize(page, size):
    """The page hears of it only with its next frame."""
    page.set_viewport_size(size)
    page.evaluate("new Promise(requestAnimationFrame)")
