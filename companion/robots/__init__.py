"""Chooses moves, for robots and for the coach. It sees what the referee has been told, and no more."""
