"""Robots, the coach and the chances of winning, all worked out in processes of the lowest priority."""
