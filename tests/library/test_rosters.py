import io
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import Refusal
from bot.core.soldier import Soldier, Weapon
from bot.library import rosters
from bot.library.rosters.columns import COLUMNS
from bot.library.troops import troops
from bot.render import draw
from bot.rules.battle.systems import RULESETS
from bot.rules.battle.unit_cards import parade

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
BUNDLED = {troop.name: troop for troop in troops()}
HEADER = "Name,Hit Dice,AC,Attack,Damage"


def read(data, filename="roster.csv"):
    return rosters.read(data.encode() if isinstance(data, str) else data, filename, troops())


def soldiers(data):
    return [reading.soldier for reading in read(data).readings]


def refusal(data):
    with pytest.raises(Refusal) as caught:
        read(data)
    return str(caught.value)


def workbook(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3x 100 orcs, 50 knights", [("Orcs", 100, 3), ("Knights", 50, 1)]),
        ("2×ogre; 1,000 Levy x2", [("Ogres", None, 2), ("Levy", 1000, 2)]),
        ("2 units of 40 archers and 1 troll,", [("Archers", 40, 2), ("Trolls", 1, 1)]),
        ("3x100 pikeman", [("Pikemen", 100, 3)]),
        ("30 wolves", [("Wolf", 30, 1)]),
        ("9 giant, frost", [("Giant, Frost", 9, 1)]),
        ("7 Samurai", [("7 Samurai", None, 1)]),
        ("2 xorns", [("Xorn", 2, 1)]),
    ],
)
def test_typed_lists(text, expected):
    own = [Soldier(name=n, hit_dice=1) for n in ("Wolf", "Giant, Frost", "7 Samurai", "Xorn")]
    usual = [BUNDLED[n] for n in ("Orcs", "Knights", "Ogres", "Levy", "Archers", "Trolls")]
    lines = rosters.typed(text, [*own, *usual, BUNDLED["Pikemen"]])
    assert [(line.soldier.name, line.count, line.copies) for line in lines] == expected


@pytest.mark.parametrize("text", ["", "0 orcs", "9999x orcs", "100", "5 zorbs", "orcs," * 51])
def test_lists_that_cannot_be_fielded(text):
    with pytest.raises(Refusal):
        rosters.typed(text, troops())


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_every_bundled_troop_comes_back_from_an_export(form):
    readings = read(rosters.export(troops(), form)).readings
    assert [reading.soldier for reading in readings] == list(troops())
    assert not any(reading.assumed or reading.unused for reading in readings)


NAMES = st.text("ab=+-@'\",;()/1 é×", min_size=1, max_size=9).filter(str.strip)


@QUICK
@given(NAMES, NAMES, st.floats(0, 30), st.sampled_from(["undead", "Fey"]), st.booleans())
def test_odd_troops_come_back_too(name, word, cr, kind, fearless):
    weapon = Weapon(name=word, attack=(-1,), damage="2D6 + 1", kinds=(word,))
    figures = {"feats": [word], "bypass": word, "weapons": [weapon], "fearless": fearless}
    soldier = Soldier(name=name, hit_dice=2, cr=cr, kind=kind, **figures)
    assert soldiers(rosters.export([soldier], "csv")) == [soldier]


def test_a_formula_stays_text():
    troop = Soldier(name="=SUM(A1)", hit_dice=1)
    data = rosters.export([troop], "xlsx")
    cell = openpyxl.load_workbook(io.BytesIO(data)).active["A2"]
    assert (cell.value, cell.data_type) == ("=SUM(A1)", "s") and soldiers(data) == [troop]
    assert b'"\'=SUM(A1)"' in rosters.export([troop], "csv")


@pytest.mark.parametrize(
    "data",
    [
        f"{HEADER},CR\nÉlus,2,14,+4,1d8+2,1/2\n",
        "My army;;\r\n\r\nTroop;HD;Armor Class;To hit;Dmg;CR\r\nÉlus;2,0;14;4;1D8 + 2;0,5\r\n",
        "\tname\thit_dice\tAC:\tAttack\tDamage\tCR\n\tÉlus\t2\t14\t'+4\td8+2\t½\n".encode("utf-16"),
        f"{HEADER},CR\nÉlus,2 HD,1.4E+01,+ ４,1d8+2,.5\n",
        workbook(
            [["Notes"]], [[], [*HEADER.split(","), "CR"], [" Élus", 2.0, "14", 4, "1d8+2", 0.5]]
        ),
    ],
    ids=["plain", "semicolons", "tabs", "numbers", "xlsx"],
)
def test_one_roster_as_different_programs_save_it(data):
    [troop] = soldiers(data)
    assert (troop.name, troop.hit_dice, troop.ac, troop.cr) == ("Élus", 2, 14, 0.5)
    assert [(each.attack, each.damage) for each in troop.weapons] == [((4,), "1d8+2")]


def test_what_is_assumed_or_passed_over_is_listed():
    roster = read(f"{HEADER},Speed,Notes,Quality\nClans,4,14,6,1d8,40,loud,elite\n")
    [reading] = roster.readings
    assert roster.unused == ["the column “Notes”"] and "quality" in reading.unused[0]
    assert {"BAB +4", "CMD 16", "Fort +4", "CR 3"} < set(reading.assumed)
    assert not any("speed" in note for note in reading.assumed)


def test_a_quality_seasons_a_kind_but_not_what_is_given():
    guard, bows = soldiers("Name,Kind,Quality,AC,Attack\nA,infantry,elite,,\nB,archers,green,17,9")
    assert (guard.hit_dice, guard.ac, guard.weapons[0].attack) == (1 + 3, 16 + 3, (3 + 3,))
    assert bows.ac == 17 and [each.attack for each in bows.weapons] == [(3 - 1,), (9,)]


def test_every_error_has_its_row_and_column():
    rows = ['"A\nB",x,14,4,1d8', "C,1,1400,4,lots", ",1,1,1,1", "D,1,1,,", "E,1,1,1,1", "e,1,1,1,1"]
    told = refusal("\n".join([HEADER, *rows]))
    for place in (
        "2, column B",
        "3, column C (AC",
        "3, column E",
        "4, column A",
        "5: D lacks",
    ):
        assert f"Row {place}" in told
    assert "Row 7: e is in row 6" in told


def test_a_fraction_that_became_a_date_is_not_guessed_at():
    data = workbook([["Name", "Kind", "CR"], ["A", "levy", date(2026, 1, 2)]])
    assert "Row 2, column C (CR)" in refusal(data) and "date" in refusal(data)


def test_limits_and_files_that_are_no_roster():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(5 * 2**20))
    assert "over 4 MB" in refusal(bomb.getvalue())
    assert "1 to 200 rows" in refusal("Name,Kind\n" + "A,levy\n" * 201)
    assert "over 10 sheets" in refusal(workbook(*[[]] * 11))
    assert "damaged" in refusal(rosters.template("xlsx")[:900])
    assert "password" in refusal(b"\xd0\xcf\x11\xe0" + bytes(600))
    assert "headings" in refusal("orcs,100\nknights,50")
    assert "could both be" in refusal("Name,HD,Level\nA,1,2")


CELLS = st.sampled_from(
    ["", "0", "-99", "100", "999", "1d6", "none", "levy", "elite", "{}", '{"saves": 3}', "undead"]
) | st.text(max_size=6)


@QUICK
@given(st.booleans(), st.dictionaries(st.sampled_from([c.key for c in COLUMNS]), CELLS, max_size=2))
def test_any_cells_give_a_refusal_or_a_troop_for_every_system(of_kind, cells):
    least = {"base": "cavalry"} if of_kind else {"hit_dice": 1, "ac": 9, "attack": 1, "damage": 1}
    try:
        soldier = rosters.from_options({"name": "A"} | least | cells, troops()).soldier
    except Refusal:
        return
    for rules in RULESETS:
        parade(soldier, rules)


def test_the_fullest_card_stays_within_discords_limits():
    weapon = Weapon(name="w" * 60, attack=(999,) * 8, damage="999d999")
    feats = [f"{number} 龍 " + "f" * 50 for number in range(40)]
    giant = Soldier(name="龍" * 60, hit_dice=100, weapons=[weapon] * 8, feats=feats)
    assert len(draw(parade(giant, "tactical")[0]).alt) <= 1024
