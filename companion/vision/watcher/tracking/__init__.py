"""Frames to evidence: motion, arms, the background, and each die from its coming to its going."""
