"""The strategies that games name. Each module's `STRATEGY` is called with the game, its facts and options."""
