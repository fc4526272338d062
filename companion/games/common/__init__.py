"""The rules and helpers that games share."""
