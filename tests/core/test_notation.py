import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.notation import describe, parse
from bot.core.notation.expression import EXPLOSION_LIMIT
from bot.core.notation.grammar import TEXT_LIMIT
from tests.loaded import Loaded


@pytest.mark.parametrize(
    ("typed", "faces", "text"),
    [
        ("D20+5+D6", [14, 2], "1d20 [14] + 5 + 1d6 [2] = 21 (natural 14)"),
        (" 1 d 20\u00a0+\t5\n", [14], "1d20 [14] + 5 = 19 (natural 14)"),
        ("2d6−1", [3, 4], "2d6 [3, 4] - 1 = 6"),
        ("2d6–1", [3, 4], "2d6 [3, 4] - 1 = 6"),
        ("1d6+-1", [3], "1d6 [3] + -1 = 2"),
        ("d%", [100], "1d100 [100] = 100"),
        ("d100", [1], "1d100 [1] = 1"),
        ("4d6k3", [2, 6, 1, 5], "4d6kh3 [2, 6, 1 dropped, 5] = 13"),
        ("4D6 KH3", [2, 6, 1, 5], "4d6kh3 [2, 6, 1 dropped, 5] = 13"),
        ("4d6dl1", [2, 6, 1, 5], "4d6dl1 [2, 6, 1 dropped, 5] = 13"),
        ("3d6dh", [2, 6, 1], "3d6dh1 [2, 6 dropped, 1] = 3"),
        ("2d20kl1", [20, 7], "2d20kl1 [20 dropped, 7] = 7 (natural 7)"),
        ("1d20 dis", [20, 7], "2d20kl1 [20 dropped, 7] = 7 (natural 7)"),
        ("1D20 DİS", [20, 7], "2d20kl1 [20 dropped, 7] = 7 (natural 7)"),
        ("1d20 adv", [1, 7], "2d20kh1 [1 dropped, 7] = 7 (natural 7)"),
        ("d20 with advantage", [7, 7], "2d20kh1 [7, 7 dropped] = 7 (natural 7)"),
        ("d20 adv +5", [1, 7], "2d20kh1 [1 dropped, 7] + 5 = 12 (natural 7)"),
        ("d20+d4 ADV hit", [1, 7, 2], "2d20kh1 [1 dropped, 7] + 1d4 [2] = 9 (natural 7) — hit"),
        ("2d6!", [6, 6, 1, 3], "2d6! [6 exploded, 6 exploded, 1, 3] = 16"),
        ("2d6!k2", [6, 1, 3], "2d6!kh2 [6 exploded, 1 dropped, 3] = 9"),
        ("2*(1d6+1)", [4], "2 × (1d6 [4] + 1) = 10"),
        ("1d6x10", [4], "1d6 [4] × 10 = 40"),
        ("2xd6", [4], "2 × 1d6 [4] = 8"),
        ("1d6/2", [5], "1d6 [5] / 2 = 2"),
    ],
)
def test_a_roll_shows_the_expression_each_die_and_the_total(typed, faces, text):
    dice = Loaded(*faces)
    assert describe(parse(typed).roll(dice)) == text
    assert not dice.left


@pytest.mark.parametrize("dice", ["1d20", "1d20+5", "4d6k3", "(1d20 adv)"])
@pytest.mark.parametrize(
    "label",
    [
        *["hold the line!", "disarm", "advance", "dragon", "kick", "xorn", "d'Artagnan", "épée"],
        *["vs AC 15", "DC15", "(stealth)", "press the advantage", "@everyone", "🔥"],
    ],
)
def test_a_label_never_changes_the_roll(dice, label):
    expression = parse(f"{dice} {label}")
    assert (expression.term, expression.label) == (parse(dice).term, label)


def test_anything_is_a_label_after_a_hash():
    assert describe(parse("1d8 # adv +1 2d6").roll(Loaded(3))) == "1d8 [3] = 3 — adv +1 2d6"


@pytest.mark.parametrize(
    ("cause", "attempts"),
    [
        ("up to 100 dice", ["9999999d6", "101d6", "60d6+60d6"]),
        ("1 to 1000 sides", ["1d0", "1d1001"]),
        ("at least one die", ["0d6"]),
        ("200 characters", ["1d6" + "+1" * 10_000]),
        ("Divide by", ["1d6/0", "1d6/(1-1)", "6/1d6"]),
        ("for ever", ["1d1!"]),
        ("no dice", ["20", "2+2"]),
        ("Keep or drop", ["4d6k5", "4d6k0", "4d6dl4"]),
        ("one plain d20", ["1d6 adv", "2d20 adv", "d20+d20 dis", "d20 adv +1 dis", "d20! adv"]),
        ("unfinished", ["", "1d20 + 5x", "1d20 +5 +", "(1d6"]),
        ("not dice", ["4d6zz", "4d6d1", "1d6+1.5", "3d6!!", "3d6!5", "1d20 + str", "1d2²", "hi"]),
        ("more of the roll", ["1d6 2d6", "1d6 d6", "1d20 5", "1d20 ＋５", "1d20 —1", "1d20 >15"]),
        ("more of the roll", ["2d6 fire and 1d6 cold", "1d20 attack +5", "1d20 plus 5", "4d6 k"]),
        ("more of the roll", ["1d20 attack adv", "1d20 (advantage)", "4d6 r1", "4d6 drop lowest"]),
    ],
)
def test_a_doubtful_roll_is_refused_with_its_cause(cause, attempts):
    for typed in attempts:
        with pytest.raises(Refusal, match=cause):
            parse(typed)


@pytest.mark.parametrize(
    ("typed", "faces", "natural"),
    [
        ("1d20+1d6", [20, 1], 20),
        ("3d20kl1", [20, 1, 9], 1),
        ("1d20!", [20, 3], 20),
        ("2d20", [20, 1], None),
        ("1d20+1d20", [20, 1], None),
        ("1d100", [20], None),
    ],
)
def test_the_natural_is_the_one_d20_that_counts(typed, faces, natural):
    assert parse(typed).roll(Loaded(*faces)).natural == natural


def test_explosions_are_capped():
    assert parse("3d6!").roll(Loaded(then=6)).total == 3 * 6 * (1 + EXPLOSION_LIMIT)


def test_the_deepest_roll_that_fits_can_be_rolled():
    depth = TEXT_LIMIT // 2 - 1
    for typed in "(" * depth + "d1" + ")" * depth, "d1" + "x1" * depth:
        assert describe(parse(typed).roll(Dice())).endswith("= 1")


PIECES = [*"0126dDkhl!%+-−*x/()#. ²٣İſ", "20", "1d20", "4d6", "kh", "dl", " adv", " dis", " hit"]
NEARLY_DICE = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(max_examples=600, deadline=None)
@given(st.text() | NEARLY_DICE | NEARLY_DICE.map("2d20".__add__))
def test_any_string_gives_a_roll_or_a_refusal(typed):
    with contextlib.suppress(Refusal):
        assert describe(parse(typed).roll(Dice(0)))


@st.composite
def pools(draw):
    count = draw(st.integers(2, 5))
    selection = draw(st.sampled_from(["", "k", "kh", "kl", "dh", "dl"]))
    return (
        f"{count}d{draw(st.sampled_from([2, 6, 20]))}{draw(st.sampled_from(['', '!']))}"
        f"{selection and selection + str(draw(st.integers(1, count - 1)))}"
    )


def joined(terms):
    return st.one_of(
        st.tuples(terms, st.sampled_from(["+", " + ", "-", " -", "*"]), terms).map("".join),
        st.builds("({})".format, terms),
        st.builds("(-({}))".format, terms),
        st.builds("{}/{}".format, terms, st.integers(1, 9)),
    )


def by_python(typed, dice):
    """Put each pool's total in its place, and leave the arithmetic to Python."""

    def total(match):
        count, sides, explodes, selection, n = match.groups()
        faces = []
        for _ in range(int(count)):
            chain = [dice.roll(int(sides))]
            while explodes and chain[-1] == int(sides) and len(chain) <= EXPLOSION_LIMIT:
                chain.append(dice.roll(int(sides)))
            faces += chain
        faces.sort()
        n = int(n or 0)
        kept = {"k": faces[-n:], "kh": faces[-n:], "kl": faces[:n], "dh": faces[:-n]}
        return str(sum(kept.get(selection, faces[n:])))

    return eval(re.sub(r"(\d+)d(\d+)(!?)([kdhl]*)(\d*)", total, typed).replace("/", "//"))


@settings(max_examples=200, deadline=None)
@given(st.recursive(pools() | st.integers(0, 99).map(str), joined, max_leaves=8), st.integers())
def test_totals_match_an_independent_evaluation(typed, seed):
    typed = f"1d4+{typed}"
    ours, theirs = Dice(seed), Dice(seed)
    roll = parse(typed).roll(ours)
    assert roll.total == by_python(typed, theirs)
    assert [(pool.sides, die.face) for pool, dice in roll.throws for die in dice] == theirs.rolls
