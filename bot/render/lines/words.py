"""The lines in words, for screen readers."""

from collections.abc import Callable

from bot.core.scene import Arrow, Token
from bot.core.scene.lines import Blow, LinesScene
from bot.render import alt


def _name(token: Token) -> str:
    return f"{token.number or 'hidden'} {token.name}"


def _strength(token: Token) -> str:
    gone = [tag.text for tag in token.tags[:1] if not token.pose]
    return next(iter(gone), token.vigour or f"{token.strength} of {token.max_strength} hp")


def _in_brief(army: list[Token]) -> str:
    return "; ".join(f"{_name(token)}, {_strength(token)}" for token in army) or "no armies"


def _in_full(army: list[Token]) -> str:
    def told(token: Token) -> str:
        tags = [tag.text for tag in token.tags if token.pose]
        return ", ".join([_name(token), _strength(token), *tags])

    return "; ".join(map(told, army)) or "no armies"


def _in_sum(army: list[Token]) -> str:
    standing = sum(bool(token.pose) for token in army)
    return f"{standing} of {len(army)} armies on the field"


def _attacks(scene: LinesScene) -> str:
    numbers = {post.at: token.number for post, token in zip(scene.posts, scene.tokens, strict=True)}

    def told(arrow: Arrow) -> str:
        verb = ("hit" if arrow.landed else "missed") if isinstance(arrow, Blow) else "will attack"
        damage = f" for {arrow.damage}" if isinstance(arrow, Blow) and arrow.damage else ""
        return f"{numbers[arrow.points[0]] or 'hidden'} {verb} {numbers[arrow.points[-1]]}{damage}"

    return ", ".join(map(told, scene.arrows))


def of(scene: LinesScene) -> str:
    """Say how each army stands and who struck whom, in the most detail that fits."""
    opening = ", ".join(filter(None, ["Battle lines", scene.phase, *scene.conditions]))
    party = f"Heroes: {', '.join(hero.name for hero in scene.heroes)}" * bool(scene.heroes)
    notes = [f" ({note})" * bool(note) for note in scene.notes] or [""] * len(scene.sides)

    def draft(word: Callable[[list[Token]], str], *more: str) -> list[str]:
        sides = (
            f"{name}{notes[side]}: {word([each for each in scene.tokens if each.side == side])}"
            for side, name in enumerate(scene.sides)
        )
        return [opening, *sides, *filter(None, more)]

    attacks = _attacks(scene)
    drafts = (_in_full, attacks, party), (_in_brief, attacks, party), (_in_brief,), (_in_sum,)
    return alt.first_to_fit(scene, (draft(*each) for each in drafts))
