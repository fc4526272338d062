"""Rendered dice, and the fitting of the reader's classifiers to them."""
