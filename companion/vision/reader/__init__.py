"""A picture to dice."""
