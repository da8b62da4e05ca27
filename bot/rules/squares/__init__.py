"""Cards on a square grid: what the systems that are played with them have in common."""
