"""Designing an army in four steps, for mass combat and for skirmishes at once."""
