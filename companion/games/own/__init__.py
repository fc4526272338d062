"""The family's own games, which lie in the data folder and may have any fault."""
