"""Backups. They go by the tables as the database has them, never by the models, so that one of
any earlier revision can be loaded."""
