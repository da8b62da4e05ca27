"""Names in the picture, and the picture in words."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.battlefield import Battlefield
from bot.core.grid import Facing
from bot.core.scene import HeroMark, Icon, MapScene, Pose, Tag, Token
from bot.render import draw, heroes, text
from tests.render.scenes import melee, with_heroes

KNIGHTS = Token(4, "Knights", 0, Icon.HORSE, 35, 40, Pose((12.5, 13.5), 6, 3, Facing.WEST))
SCENE = MapScene(Battlefield.plain(60, 40), ("Crown", "Horde"), (KNIGHTS,))


@pytest.mark.parametrize("face", text.Face)
@pytest.mark.parametrize("name", ["Éowyn’s Łucznicy", "Ιερός Λόχος", "Дружина Їжака", "Kỵ binh"])
def test_latin_greek_and_cyrillic_are_kept(name, face):
    assert text.legible(name, "lost", face) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [("弓兵 2", "lost"), ("فرسان", "lost"), ("🐺", "lost"), ("🐺 Wolves\u200b", "Wolves")],
)
def test_what_the_font_lacks_is_never_drawn(name, shown):
    assert text.legible(name, "lost") == shown


def test_a_letter_loses_an_accent_that_the_font_lacks():
    assert text.legible("Ἱερὸς Λόχος", "lost", text.Face.SLAB) == "Ιερος Λόχος"


def test_a_name_in_another_script_is_drawn_as_a_number_but_read_aloud():
    foreign, plain = (
        draw(replace(SCENE, tokens=(replace(KNIGHTS, name=name),))) for name in ("騎士", "Unit 4")
    )
    assert foreign.data == plain.data
    assert "騎士" in foreign.alt


def test_a_shortened_name_fits_and_keeps_its_number():
    short = text.shortened("The Queen's Own Archers 12", 22, 120)
    assert short.startswith("The Q") and short.endswith("…12")
    assert text.width(short, 22) <= 120


def test_alt_text_says_who_is_where():
    tokens = (
        replace(KNIGHTS, leader=True, tags=(Tag("wedge"),)),
        replace(KNIGHTS, number=None, name="Scouts", pose=Pose((0.5, 0.5), 1, 1, Facing.EAST)),
        replace(KNIGHTS, number=9, name="Orcs", side=1, strength=0, pose=None),
    )
    assert draw(replace(SCENE, tokens=tokens, title="Harrow", status="Round 2")).alt == (
        "Harrow. Round 2. Map of 60 by 40 squares. "
        "Crown: 4 Knights at M14 facing west, 35 of 40, wedge, commander; "
        "hidden Scouts at A1 facing east, 35 of 40. "
        "Horde: 9 Orcs off the field, 0 of 40."
    )


@pytest.mark.parametrize(
    ("units", "detail"),
    [(30, "30 Pikemen at"), (60, "; 60 at"), (1250, "Horde: 625 units between")],
)
def test_alt_text_drops_detail_rather_than_units(units, detail):
    alt = draw(melee(SCENE.field, units)).alt
    assert detail in alt and len(alt) <= 1024


def test_alt_text_of_a_close_up_names_only_what_it_shows():
    assert "Knights" in draw(replace(SCENE, around=(10, 10))).alt
    assert "Knights" not in draw(replace(SCENE, around=(50, 30))).alt


def test_alt_text_says_where_the_heroes_in_view_are():
    marks = HeroMark("Mira", (12.5, 13.5)), HeroMark("Pip", (50, 30)), HeroMark("武", (12.5, 13.5))
    scene = replace(SCENE, heroes=marks)
    assert draw(scene).alt.endswith("Heroes: Mira, 武 at M14; Pip at AY31.")
    assert draw(replace(scene, around=(10, 10))).alt.endswith("Heroes: Mira, 武 at M14.")


def test_alt_text_keeps_the_heroes_in_a_large_battle():
    assert "Mira, Brother Aldous, Thorgrim at" in draw(with_heroes(melee(SCENE.field, 200))).alt


@pytest.mark.parametrize(
    ("names", "initials"),
    [
        (("Mira", "éowyn", "Ярослав"), ["M", "É", "Я"]),
        (("Mira", "Milo", "Mad Jack"), ["Mi", "Ml", "MJ"]),
        (("騎士", "弓兵", "7"), ["H1", "H2", "#3"]),
    ],
)
def test_initials_are_as_short_as_tells_heroes_apart(names, initials):
    assert [badge.initials for badge in heroes.badges(names)] == initials


@given(st.lists(st.text("Mia 1ß騎", max_size=4) | st.text(max_size=60), max_size=25))
def test_no_two_heroes_share_initials_or_look_like_a_unit(names):
    initials = {badge.initials for badge in heroes.badges(tuple(names))}
    assert len(initials) == len(names)
    assert not any(each.isdigit() for each in initials)


def test_a_title_wraps_evenly():
    assert text.wrapped("Right Place Right Time", 30, 230) == ("Right Place", "Right Time")
