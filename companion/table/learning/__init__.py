"""Learning the family's own dice."""
