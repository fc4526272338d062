"""The strategies that games name. A module's `STRATEGY` is made of the game, its facts and options."""
