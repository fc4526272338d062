"""What the simulated table shows: a tray, an arm, and the flight of the dice. A point is x + yi in pixels."""
