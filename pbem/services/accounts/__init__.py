"""Players, their keys, and who may come in."""
