"""Dice that give the results a test asks for."""

from bot.core.dice import Dice


class Loaded(Dice):
    """Give these results in order. After them give `then`, capped at the die's size, or fail."""

    def __init__(self, *results, then=None):
        super().__init__()
        self.left = list(results)
        self.then = then

    def roll(self, sides):
        assert self.left or self.then, f"a d{sides} was rolled that the test did not expect"
        result = self.left.pop(0) if self.left else min(self.then, sides)
        assert 1 <= result <= sides, f"a d{sides} cannot show {result}"
        self.rolls.append((sides, result))
        return result
