"""Pictures of dice, for training and for the simulated table."""
