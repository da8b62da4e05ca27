"""Weight against weight: the shock of a charge, the bull rush and the repulse of a wedge."""

from bot.core.cards import Card
from bot.core.checks import Modifier, total
from bot.core.report import Weight
from bot.core.wording import plural
from bot.rules.tactical import attacks
from bot.rules.tactical.board import Board
from bot.rules.tactical.formations import Formation
from bot.rules.tactical.play import Play
from bot.rules.tactical.units import TacticalUnit

Pile = list[tuple[TacticalUnit, Card]]
"""The units that are being pushed, each with where it has got to."""


def shock(play: Play, unit: TacticalUnit, target: TacticalUnit) -> None:
    board = play.board
    wedge = board.formation(unit) is Formation.WEDGE
    if target.card.miniature or (attacks.in_open_order(board, target) and not wedge):
        return
    check = attacks.combat_maneuver(board, unit, target)
    if not play.passes(check, unit.does(f"make a shock test on {target}")):
        return
    target.scatter()
    if wedge:
        unit.breach = target.number
        play.report.add(Weight.NEWS, f"The wedge of {unit} splits {target} open!")
    else:
        play.report.add(Weight.NEWS, f"The shock throws {target} into open order.")


def repulse(play: Play, unit: TacticalUnit, wedge: TacticalUnit) -> bool:
    check = attacks.combat_maneuver(play.board, unit, wedge)
    if repulsed := play.passes(check, unit.does(f"try to repulse the wedge of {wedge}")):
        wedge.breach = None
    return repulsed


def _shoved(board: Board, pusher: TacticalUnit, pile: Pile) -> Pile | None:
    """Move a pile one square, with whoever it runs into. None if the ground stops it."""
    step = pusher.card.facing.step
    moved = [(unit, card.shifted(*step)) for unit, card in pile]
    names = {unit.name for unit, _ in pile}
    # The list grows as it is read, which carries the push down the chain.
    for unit, card in moved:
        if unit is pusher or unit.rooted or board.footing(unit).cost(card) is None:
            return None
        for other in board.others(unit, card.cells):
            if other.name not in names:
                names.add(other.name)
                moved.append((other, other.card.shifted(*step)))
    return moved


def bull_rush(play: Play, unit: TacticalUnit, target: TacticalUnit) -> int:
    """Push a unit at the front a square for each point of success, and count the squares."""
    board = play.board
    if not unit.card.frontage(target.card):
        return 0
    check, die = attacks.bull_rush(board, unit, target), play.dice.roll(20)
    margin = max(1, die - check.needed) if check.succeeds(die) else 0
    pile, pushed, sums = [(target, target.card)], 0, [check.describe(die)]
    while pushed < margin and (further := _shoved(board, unit, pile)):
        for other, _ in further[len(pile) :]:
            play.reveal(other)
            weight = Modifier(total(attacks.combat_maneuver(board, unit, other).target), str(other))
            sums.append(f"CMD {weight}")
            margin -= weight.value
        if pushed < margin:
            pile, pushed = further, pushed + 1
    result = plural(pushed, "square")
    text = f"{unit} bull {unit.verb('rush')} {target}: {result}."
    play.report.add(Weight.DETAIL, text, sums=tuple(sums))
    if pushed:
        play.move_together(pile)
        play.report.add(Weight.NEWS, unit.does(f"drive {target} back {result}."))
        _follow(play, unit, min(pushed, unit.pace))
        for each, _ in pile:
            play.meet(each)
    return pushed


def _follow(play: Play, unit: TacticalUnit, squares: int) -> None:
    card = unit.card
    for _ in range(squares):
        if not play.board.fits(unit, ahead := card.shifted(*card.facing.step)):
            break
        card = ahead
    if card != unit.card:
        play.move(unit, card)
        play.meet(unit)
