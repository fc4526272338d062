"""The one game on the table, and what follows from it."""
