"""The games that are kept: parking and importing them, their players, evenings, wins and records."""
