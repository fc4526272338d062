"""A camera reads real dice, and a tablet referees the game."""
