"""What the interactive board is told: a move in the making, and what happened before it."""
