"""Recordings of what the tracker saw, and the tools that score the watcher and fit its ratios on them."""
