"""The watcher's account of what it does and why, which `watch --trace` prints."""

import logging

LOGGER = logging.getLogger("companion.vision.watcher")
trace = LOGGER.debug
