"""What every game shares: dice, grids, names, reports, scenes and the protocols."""
