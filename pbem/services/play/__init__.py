"""The course of a running game: its log, its decisions, and who takes them."""
