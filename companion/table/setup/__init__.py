"""Calibrating and teaching, which reserve the camera."""
