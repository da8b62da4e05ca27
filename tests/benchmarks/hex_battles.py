"""Equal hex battles and the baseline that the hex captain is measured against."""

from bot.core import hexes
from bot.core.battlefield import Battlefield
from bot.core.grid import Square
from bot.core.orders import Order
from bot.core.ruleset import Recruit


def random_field(random):
    width, height = random.randint(14, 20), random.randint(10, 14)
    rows = [["."] * width for _ in range(height)]
    for _ in range(random.randint(2, 7)):
        letter = random.choice("TTThh::~,#")
        centre = Square(random.randrange(width), random.randrange(height))
        for x, y in (centre, *hexes.within(centre, 1 if letter in "~#" else random.randint(1, 2))):
            if 0 <= x < width and 0 <= y < height:
                rows[y][x] = letter
    return Battlefield(rows=["".join(row) for row in rows])


def mirrored(sides, rules, random):
    """Give each side the same 3 to 8 units, drawn from all the kinds in the book."""
    forces = rules.muster(sides, random_field(random))
    army = random.choices(rules.troops, k=random.randint(3, 8))
    recruits = [Recruit(kind, f"{side} {n}", side) for side in sides for n, kind in enumerate(army)]
    for unit in rules.enlist(forces, recruits):
        forces.reveal(unit)
    return forces


def baseline(rules, view, unit):
    """Shoot or attack the nearest enemy.

    This is a player's order, so it finds a way round obstacles, forces the march while it is out
    of range, and attacks another enemy if only that one can be reached.
    """
    enemies = [each for each in view.units if each.side != unit.side and each.present]
    nearest = min(enemies, key=lambda each: hexes.distance(unit.at, each.at))
    return Order(do="attack", unit=nearest.number)
