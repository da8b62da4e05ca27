"""Walls, engines and settlements: what an assault, a siege and a campaign all speak of."""
