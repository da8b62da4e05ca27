"""Putting cards on the field, where the GM says or in their side's line."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import product
from typing import Any, Generic

from bot.core.cards import Card, cell
from bot.core.errors import Refusal
from bot.core.forces import Status
from bot.core.grid import Facing, Square, column_name, distance
from bot.core.ruleset import Recruit
from bot.core.soldier import Soldier
from bot.rules.squares.board import CardBoard
from bot.rules.squares.units import F, U

FRONT_LINE = 10
"""How far short of the middle of the field a side's first rank stands, if there is room."""


def check_room(board: CardBoard[Any, U], unit: U, card: Card) -> None:
    """Refuse a place where a card cannot stand."""
    ground = board.landing(unit, card)
    subject = f"{unit} at {card.at}, on a card {card.width} wide and {card.depth} deep,"
    if not ground.holds(card):
        corner = f"{column_name(ground.width - 1)}{ground.height}"
        raise Refusal(f"{subject} would be off the map. Keep the whole card inside A1 to {corner}.")
    if ground.cost(card) is None:
        raise Refusal(
            f"{subject} would stand on an impassable crag or a building, or partly on a wall. "
            "Choose clearer ground."
        )
    if others := board.others(unit, card.cells):
        other = others[0]
        raise Refusal(f"{subject} would overlap {other} at {other.card.at}. Choose a freer square.")


def _line(board: CardBoard[Any, Any], side: str, card: Card) -> Iterator[tuple[int, int]]:
    """Give a side's squares: its line from the middle out, the ranks behind, then those ahead."""
    edge, ground = board.forces.edge(side), board.ground
    across = edge.step[0] == 0
    length, depth = (ground.width, ground.height) if across else (ground.height, ground.width)
    first = max(depth // 2 - FRONT_LINE, min(depth // 4, 8))
    ranks = [*range(first, -1, -1), *range(first + 1, depth // 2 - card.depth // 2 - 1)]
    files = sorted(range(length), key=lambda file: abs(file - (length - 1) // 2))
    for rank in ranks:
        inward = rank if sum(edge.step) < 0 else depth - 1 - rank
        for file in files:
            yield (file, inward) if across else (inward, file)


class Quartermaster(Generic[U]):
    """Finds places in the sides' lines. It never tries a place twice for one kind of card."""

    def __init__(self, board: CardBoard[Any, U]) -> None:
        self.board = board
        self._places: dict[tuple[str, Card], Iterator[Card]] = {}

    def _free(self, side: str, card: Card) -> Iterator[Card]:
        """Give roomy places on good ground first, and then any that fit."""
        ground, taken = self.board.ground, self.board.held.__getitem__
        for roomy in (True, False):
            for x, y in _line(self.board, side, card):
                if taken(cell(x, y)) or not ground.holds(place := card.shifted(x, y)):
                    continue
                if roomy and not self.board.suits(side, place):
                    continue
                if self.board.crowded(place.cells) or (roomy and self.board.crowded(place.ring)):
                    continue
                if ground.cost(place) in ((1,) if roomy else (1, 2)):
                    yield place

    def place(self, unit: U, at: Square | None, facing: Facing | None) -> None:
        """Put a unit that is not on the board onto it, facing away from its edge unless told."""
        facing = facing or self.board.forces.edge(unit.side).turned(4)
        card = Card(*(at or (0, 0)), facing, unit.card.width, unit.card.depth)
        if at:
            check_room(self.board, unit, card)
        elif found := self._next(unit, card):
            card = found
        else:
            raise Refusal(
                f"There is no room for {unit} in {unit.side}'s half of the field. "
                "Give it a square, use fewer soldiers or remove a unit."
            )
        self.board.set_down(unit, card)

    def _next(self, unit: U, card: Card) -> Card | None:
        places = self._places.setdefault((unit.side, card), self._free(unit.side, card))
        return next(iter(self.board.posts(unit)), None) or next(places, None)


class Deployment(Generic[F, U]):
    """What a Ruleset does with places, given its kind of board and how it makes a unit."""

    def __init__(self, board: type[CardBoard[F, U]], derive: Callable[[Recruit], U]) -> None:
        self._board, self._derive = board, derive

    def add(self, forces: F, placements: Sequence[tuple[U, Square | None, Facing | None]]) -> None:
        quartermaster = Quartermaster(self._board(forces))
        # Those with a square go first, so that the line does not take their places.
        for placement in sorted(placements, key=lambda each: each[1] is None):
            quartermaster.place(*placement)
        forces.units.extend(unit for unit, _, _ in placements)

    def place(self, forces: F, unit: U, at: Square | None, facing: Facing | None) -> None:
        """Move or turn a unit. Given neither square nor facing, it goes back to its line."""
        if not unit.present:
            raise Refusal(
                f"{unit} has left the field. Edit its status to fighting to bring it back."
            )
        board = self._board(forces)
        board.lift(unit.card)
        if at or facing:
            at, facing = at or unit.card.at, facing or unit.card.facing
        Quartermaster(board).place(unit, at, facing)
        unit.marks.path = []

    def stand(self, unit: U, at: Square, facing: Facing | None) -> None:
        unit.card = unit.card._replace(x=at.x, y=at.y, facing=facing or unit.card.facing)

    def restore(self, forces: F, unit: U) -> None:
        """Find room for a unit that comes back: where it last stood, or else in its line."""
        board = self._board(forces)
        if not board.fits(unit, unit.card):
            Quartermaster(board).place(unit, None, None)
        unit.marks.path = []

    def arrive(self, forces: F, unit: U) -> None:
        """Bring on a reinforcement. It stays away if the whole field has no room for it."""
        unit.status = Status.COMING
        try:
            self.restore(forces, unit)
        except Refusal:
            board, field = self._board(forces), forces.field
            squares = product(range(field.width), range(field.height))
            nearest = sorted(squares, key=lambda square: distance(square, unit.card.at))
            cards = (unit.card._replace(x=x, y=y) for x, y in nearest)
            if not (card := next((each for each in cards if board.fits(unit, each)), None)):
                return
            unit.card = card
        unit.become(Status.FIGHTING)

    def audit(self, forces: F) -> None:
        """Refuse units that contradict themselves or cannot stand where they do."""
        board = self._board.bare(forces)
        width, height = forces.field.width, forces.field.height
        for unit in forces.units:
            if (unit.status is Status.DESTROYED) != (unit.strength == 0):
                raise Refusal(f"{unit} cannot be {unit.status} with a strength of {unit.strength}.")
            if not all(0 <= x <= width and 0 <= y <= height for x, y in unit.marks.path):
                raise Refusal(f"The path of {unit} runs off the map.")
            if unit.present:
                check_room(board, unit, unit.card)
                board.put(unit)

    def enlist(self, forces: F, recruits: Sequence[Recruit]) -> list[U]:
        units = [self._derive(recruit) for recruit in recruits]
        self.add(
            forces,
            [(unit, each.at, each.facing) for unit, each in zip(units, recruits, strict=True)],
        )
        return units

    def recruit_of(self, unit: U) -> Recruit:
        soldier = Soldier(name=unit.troop, hit_dice=unit.hit_dice, size=unit.size, cr=unit.cr)
        card, count = unit.card, unit.full_count
        return Recruit(soldier, unit.name, unit.side, count, card.at, card.facing, unit.leader)

    def refit(self, forces: F, afresh: Container[str]) -> list[U]:
        """Suit the cards to new ground, and give the units that had to go back to their line."""
        bare = self._board.bare(forces)
        staying, moving = [], []
        for unit in forces.units:
            if not unit.present:
                x, y = forces.field.nearest(unit.card.at)
                unit.card = unit.card._replace(x=x, y=y)
            elif unit.name not in afresh and bare.fits(unit, unit.card):
                staying.append(unit)
            else:
                moving.append(unit)
        quartermaster = Quartermaster(self._board(forces.model_copy(update={"units": staying})))
        for unit in moving:
            quartermaster.place(unit, None, None)
        return moving
