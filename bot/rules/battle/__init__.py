"""A battle: the heroes' spotlight and, in any system, the armies around it."""
