"""The GM's last word: every plain value in a domain's state has a label, and can be set."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from heapq import nlargest
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel

from bot.core import names
from bot.core.figures import is_none, setting, written
from bot.core.game import Kind, Play, action
from bot.core.report import Weight
from bot.core.wording import listed
from bot.rules.domain.ledger import amount
from bot.rules.domain.state import Domain

OFFERED = 12
_COLLECTIONS = (list, tuple, set, frozenset)

Words = tuple[str, ...]
Path = tuple[Any, ...]
Pick = Callable[[list[Words], Path], Sequence[int]]
"""Says which things of a list to look into, given what each is called."""


class Figure(NamedTuple):
    path: Path
    value: Any

    def __str__(self) -> str:
        return _written(self.value)


def _written(value: object) -> str:
    if isinstance(value, Fraction):
        return amount(value)
    if isinstance(value, _COLLECTIONS):
        return written([_written(each) for each in value])
    return written(value)


def figures(domain: Domain[Any], typed: str | None = None) -> dict[str, Figure]:
    """Label each figure by what it belongs to: "treasury", "Red Guard morale".

    With `typed`, keep to the listed things that it is likeliest to be about.
    """
    return _labelled(domain, _every if typed is None else partial(_likeliest, names.fold(typed)))


def _labelled(domain: Domain[Any], pick: Pick) -> dict[str, Figure]:
    found: dict[str, Figure] = {}
    times: Counter[str] = Counter()
    for words, figure in _walk(domain, (), (), domain.fixed, pick):
        times[label := " ".join(words)] += 1
        found[f"{label} ({times[label]})" if times[label] > 1 else label] = figure
    return found


def _walk(
    value: Any, path: Path, words: Words, fixed: frozenset[str], pick: Pick
) -> Iterator[tuple[Words, Figure]]:
    if isinstance(value, BaseModel | Mapping):
        for field, part in (vars(value) if isinstance(value, BaseModel) else value).items():
            if field not in fixed and (part or not _holds_models(type(value), field)):
                # A field that only wraps a thing of the same name adds nothing to its label.
                wraps = words and words[-1] == getattr(part, "name", None)
                more = () if wraps else (str(field).replace("_", " "),)
                yield from _walk(part, (*path, field), (*words, *more), fixed, pick)
    elif isinstance(value, _COLLECTIONS) and any(isinstance(p, BaseModel) for p in value):
        parts = list(value)
        called = [
            (*words[:-1], part.name) if hasattr(part, "name") else (*words, str(place))
            for place, part in enumerate(parts, 1)
        ]
        for place in pick(called, path):
            yield from _walk(parts[place], (*path, place), called[place], fixed, pick)
    else:
        yield words, Figure(path, value)


def _every(called: list[Words], path: Path) -> Sequence[int]:
    return range(len(called))


def _named(typed: str, called: list[Words], path: Path) -> list[int]:
    return [at for at, words in enumerate(called) if typed.startswith(names.fold(" ".join(words)))]


def _likeliest(typed: str, called: list[Words], path: Path) -> list[int]:
    """Pick a menu's worth from a list. One within another waits until its owner is named."""
    if any(isinstance(step, int) for step in path) and not typed.startswith(
        names.fold(called[0][0])
    ):
        return []
    wanted = typed.split()

    def likeness(place: int) -> tuple[bool, int]:
        label = names.fold(" ".join(called[place]))
        shared = sum((each in label) + (each in label.split()) for each in wanted)
        return typed.startswith(f"{label} "), shared

    return sorted(nlargest(OFFERED, range(len(called)), key=likeness))


@cache
def _holds_models(owner: type, field: str) -> bool:
    """Say whether a field is for things with figures of their own, even while it is empty."""
    kinds = [owner.model_fields[field].annotation] if issubclass(owner, BaseModel) else []
    for kind in kinds:
        kinds += get_args(kind)
    return any(type(kind) is type(BaseModel) for kind in kinds)


def _replaced(owner: Any, path: Sequence[Any], given: object) -> Any:
    """Take apart what holds a figure, so that only that has to be checked again."""
    if not path:
        return given
    parts: Any = dict(owner) if isinstance(owner, BaseModel | Mapping) else list(owner)
    parts[path[0]] = _replaced(parts[path[0]], path[1:], given)
    return parts


@action(Kind.CHANGE)
def edit(play: Play[Domain[Any]], typed: str, value: str) -> str:
    """Set a figure. The state's own validators say what will do."""
    domain = play.state
    known = _labelled(domain, partial(_named, names.fold(typed)))
    if names.fold(typed) not in map(names.fold, known):
        known = figures(domain)
    label = names.find(typed, known, "figure")
    path, old = known[label]
    given: Any = None if is_none(value) else value.strip()
    if isinstance(old, _COLLECTIONS):
        given = listed(given)
    elif isinstance(old, int) and given:
        given = given.replace(",", "").replace("−", "-")
    with setting(label, value, str(known[label])):
        edited = domain.model_validate(_replaced(domain, path, given))
    for field, part in edited:
        setattr(domain, field, part)
    new: Any = domain
    for step in path:
        new = getattr(new, step) if isinstance(new, BaseModel) else new[step]
    play.report.add(Weight.NEWS, f"Changed {label} from {known[label]} to {_written(new)}.")
    return f"changed {label}"
