"""A roll in plain text."""

from bot.core.notation.expression import Brackets, Die, Negative, Operation, Pool, Roll, Term, Throw


def describe(roll: Roll) -> str:
    """Write a roll: "2d20kh1 [7 dropped, 14] + 5 = 19 (natural 14) — hold the line!"."""
    throws = iter(roll.throws)

    def write(term: Term) -> str:
        match term:
            case int():
                return str(term)
            case Pool():
                return _throw(next(throws))
            case Operation(left, sign, right):
                return f"{write(left)} {sign} {write(right)}"
            case Brackets(inner):
                return f"({write(inner)})"
            case Negative(inner):
                return f"-{write(inner)}"

    natural = f" (natural {roll.natural})" if roll.natural else ""
    label = f" — {roll.expression.label}" if roll.expression.label else ""
    return f"{write(roll.expression.term)} = {roll.total}{natural}{label}"


def _throw(throw: Throw) -> str:
    pool = throw.pool
    name = f"{pool.count}d{pool.sides}{'!' * pool.explodes}"
    if pool.selection:
        keep, highest, count = pool.selection
        name += f"{'k' if keep else 'd'}{'h' if highest else 'l'}{count}"
    return f"{name} [{', '.join(map(_die, throw.dice))}]"


def _die(die: Die) -> str:
    return f"{die.face}{' exploded' * die.exploded}{' dropped' * die.dropped}"
