"""The last half minute of play, kept so that a family can download it."""
