"""Nations, their settlements and their armies, month by month. Money is in gold pieces."""
