"""Compiling, simulating, sweeping, solving and searching: all from the rules as they are written."""
