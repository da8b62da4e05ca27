"""Bannerfall: mass battles for tabletop groups on Discord."""
