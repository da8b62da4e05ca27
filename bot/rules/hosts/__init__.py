"""A body of troops away from the battlefield, as campaigns and sieges both know it."""
