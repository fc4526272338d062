"""Examples, and the fitting and evaluation of the reader's networks."""
