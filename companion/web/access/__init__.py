"""Access control: who may join, and what players and keepers may do."""
