"""Throws to moves."""
