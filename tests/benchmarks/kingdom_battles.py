"""Random kingdom armies, and the plain commanders that the captain is measured against."""

from bot.core.orders import Order
from bot.core.ruleset import Recruit
from bot.core.soldier import Leader
from bot.library.troops import troops
from bot.rules.armies import ArmySize, Boon, Resource, Tactic, army_of

GEAR = [each for each in Resource if each is not Resource.MOUNTS]


def mirrored(sides, rules, random):
    """Give each side the same 2 to 6 armies of ACR 4 to 12, with tactics, boons and resources."""
    forces = rules.muster(sides, None)
    for n in range(random.randint(2, 6)):
        sizes = []
        while not sizes:
            troop = random.choice(troops())
            sizes = [s for s in list(ArmySize)[4:] if 4 <= army_of(troop, s).acr <= 12]
        count = random.choice(sizes).soldiers
        leader = Leader(name="Chief", level=random.randint(3, 9)) if random.random() < 0.6 else None
        lessons = random.sample(list(Tactic), 3) + random.sample(list(Boon), 1)
        gear = random.sample(GEAR, random.randint(0, 2))
        recruits = [Recruit(troop, f"{side} {n}", side, count, leader=leader) for side in sides]
        for unit in rules.enlist(forces, recruits):
            forces.reveal(unit)
            for each in lessons:
                if not unit.army.bar(each):
                    unit.army.learn(each)
            unit.army.resources |= dict.fromkeys(gear, 1)
    return forces


def baseline(strategy, rules, view, unit):
    """All attack the enemy with the fewest hit points, in one strategy and the standard tactic.

    Its potions, poison and powers are used as the captain would use them.
    """
    enemies = [each for each in view.units if each.side != unit.side and each.present]
    weakest = min(enemies, key=lambda each: each.strength)
    manner = Order(do="use the standard tactic"), Order(do=f"adopt {strategy} strategy")
    return Order(do="attack", unit=weakest.number, beside=manner)
