"""A siege, day by day: the wall, the works before it, and the hunger behind it."""
