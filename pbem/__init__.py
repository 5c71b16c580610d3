"""Stein der Weisen, played by mail."""
