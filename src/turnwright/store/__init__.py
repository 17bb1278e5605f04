"""Saved encounters in SQLite, and logs going out and coming in."""
