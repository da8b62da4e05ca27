"""Assaults: walls and their gates, the ways over and through them, and siege engines."""
