"""A player's own data: handing it out, and erasing it."""
