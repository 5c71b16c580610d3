"""Upgrades a site that a release itself has run, and plays its games to their ends."""
