"""What the judge makes of a finished game."""
