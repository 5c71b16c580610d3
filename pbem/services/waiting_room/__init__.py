"""“Find me a game”: waiting for a table, and being seated at one."""
