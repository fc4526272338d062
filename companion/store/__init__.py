"""Games and settings in SQLite."""
