"""Giving a site its mailbox. `pbem setup` and the first-run page only ask the questions."""
