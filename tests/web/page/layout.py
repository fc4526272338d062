from pathlib import Path

SIZES = [{"width": 1024, "height": 768}, {"width": 768, "height": 1024}, {"width": 360, "height": 700}]
TV, SMALLEST = {"width": 1920, "height": 1080}, {"width": 320, "height": 568}


def faults_on(page):
    return page.evaluate(Path(__file__).with_name("faults.js").read_text(), page.viewport_size["width"] > 700)


def resize(page, size):
    """The page hears of it only with its next frame."""
    page.set_viewport_size(size)
    page.evaluate("new Promise(requestAnimationFrame)")
