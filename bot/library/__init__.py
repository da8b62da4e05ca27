"""Troops, scenarios and tables, read from data files."""
