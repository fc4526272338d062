"""Pictures to dice (the reader), and frames to throws (the watcher)."""
