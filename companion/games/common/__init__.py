"""The vocabulary that games share."""
