"""Clocks, and what stops them or happens when they run out."""
