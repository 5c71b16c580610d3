"""People: their accounts, keys and links, and what they can take away or delete."""
