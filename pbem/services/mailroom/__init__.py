"""Writes and sends what the outbox orders, and keeps the mail that comes in."""
