"""Fonts, tables, troops and scenarios."""
