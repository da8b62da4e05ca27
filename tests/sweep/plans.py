"""How each command is really done. One that is not listed takes what its autocomplete offers."""

import json
from typing import NamedTuple

from tests.sweep.server import marked


class Plan(NamedTuple):
    options: dict = {}
    scene: str = "tactical"
    who: str = "gm"
    first: tuple = ()
    """Commands of the GM's, each with its options, or functions that must come before."""


def plan(scene="tactical", by="gm", /, after=(), **options):
    return Plan(options, scene, by, after)


VALUES = {"name": "Newcomer", "value": "5", "unit": "1", "units": "1", "at": "C3", "dice": "2d6"}
"""For an option of this name. The player's things are named, so that others are put to the test."""

GROUP_VALUES = {
    "realm": {"army": "Guard", "troop": "fighter 3", "officer": "Kesten", "who": "Kesten"},
    "campaign": {"army": "Host", "settlement": "Harrow", "nation": "Aldmark", "units": "all"},
    "siege": {"at": "3", "side": "Garrison"},
    "wall": {"at": "C11"},
}

ANSWERS = {"Stat blocks": "Name\tKind\nPasted\tinfantry"}
"""For a form's box with this label. Any other takes a number."""

_ROUND = [("battle next", {"rounds": 1})]
_SUPPLIED = [("campaign supply", {"army": "Host"})]
_MARCH = [*_SUPPLIED, ("campaign march", {"army": "Host", "to": "Fenby", "miles": 30})]
_ARRIVED = [*_MARCH, ("campaign advance", {"days": 4})]
_TAUGHT = [("spell teach", {"unit": "1", "spell": "fireball"})]
_OFFICER = [("realm officer add", {"name": "Spare"})]
_UNEQUIPPED = [("realm army unequip", {"army": "Guard", "resource": "improved armor"})]


async def _captured(server):
    realm = json.loads(server.files["realm"][1])
    realm["captives"] = [{"commander": {"name": marked("Hostage")}, "ransom": 1}]
    await server.must("gm", "empty", "realm import", file=json.dumps(realm).encode(), name="Beaten")


async def _prisoners(server):
    campaign = json.loads(server.files["campaign"][1])
    campaign["nations"][0]["prisoners"] = {marked("Brend"): 10}
    await server.must(
        "gm", "empty", "campaign import", file=json.dumps(campaign).encode(), name="Won"
    )


async def _ended(server):
    await server.club.gm.press(await server.must("gm", "spotlight", "battle end"), "End the battle")


async def _helped(server):
    await server.must("gm", "tactical", "gm add", user=server.people["admin"])


def _undone(kind, command):
    return [(f"{kind} {command}", {}), (f"{kind} undo", {})]


PLANS = {
    "army new": plan(kind="infantry"),
    "army delete": plan("tactical", "player"),
    "army mount": plan(rider="Archers", mount="light horse"),
    "battle start": plan("empty"),
    "battle import": plan("empty"),
    "battle join": plan("tactical", "bystander"),
    "battle order": plan(do="hold"),
    "battle move": plan(steps="forward 2"),
    "battle do": plan(what="scout"),
    "battle next": plan(rounds=1),
    "battle odds": plan(target="6"),
    "battle outcome": plan("spotlight"),
    "battle concede": plan("rivals", "player"),
    "battle undo": plan(after=_ROUND),
    "battle redo": plan(after=[*_ROUND, ("battle undo", {})]),
    "battle replay": plan(after=_ROUND),
    "battle chronicle": plan(after=_ROUND),
    "campaign nation": plan(capital="Newtown"),
    "campaign march": plan(after=_SUPPLIED, to="Fenby", miles=30),
    "campaign army camp": plan(after=_ARRIVED),
    "campaign calc muster": plan(people=5000),
    "campaign settlement": plan(nation="Aldmark"),
    "campaign look": plan(at="Host"),
    "campaign release": plan(after=[_prisoners], campaign="Won", nation="Aldmark"),
    "campaign advance": plan(days=1),
    "campaign army halt": plan(after=_MARCH),
    "campaign army transfer": plan(to="Vanguard", units="Men-at-Arms 2"),
    "campaign battle": plan("empty", after=_ARRIVED),
    "campaign besiege": plan(after=_ARRIVED),
    "campaign govern": plan(public_works=5),
    "campaign found": plan(nation="Aldmark"),
    "campaign pay": plan(to="Brend", nation="Aldmark"),
    "campaign redo": plan(after=_undone("campaign", "advance")),
    "campaign import": plan(name="Copy"),
    "campaign manage rename": plan(what="Harrow"),
    "campaign manage recall": plan(
        "empty", after=[*_ARRIVED, ("campaign battle", {"army": "Host"})]
    ),
    "engine add": plan("assault", kind="ram", unit="4"),
    "engine edit": plan("assault", field="hp", engine="ram"),
    "engine remove": plan("assault", engine="ram"),
    "field deploy": plan(army="2x archers"),
    "field size": plan(width=70, height=50),
    "field name": plan(at="C3"),
    "field background": plan(file=None),
    "field banner": plan(file=None),
    "gm takeover": plan("tactical", "admin"),
    "gm reopen": plan("spotlight", after=[_ended]),
    "gm seat": plan(side="Crown"),
    "gm prepare": plan(events="6, 2"),
    "gm remove": plan(after=[_helped], user="admin"),
    "party edit": plan("tactical", "player", luck=1),
    "party remove": plan("tactical", "player"),
    "party forget": plan("tactical", "player"),
    "party import": plan("tactical", "player"),
    "party bring": plan("spotlight", after=[("party bench", {"hero": "Mira"})]),
    "realm import": plan(name="Copy"),
    "realm march": plan("empty"),
    "realm manage recall": plan("empty", after=[("realm march", {})]),
    "realm redo": plan(after=_undone("realm", "advance")),
    "realm raise": plan(waive="all"),
    "realm equip": plan(resource="improved weapons", waive="all"),
    "realm ships": plan(waive="all"),
    "realm army station": plan(waive="all"),
    "realm army orders": plan(absent=True),
    "realm army learn": plan(lesson="cautious combat", waive="all"),
    "realm army heal": plan(
        after=[("realm equip", {"army": "Guard", "resource": "healing potions", "waive": "all"})]
    ),
    "realm army pay": plan(after=[("realm edit", {"figure": "Guard ||Q|| arrears", "value": "1"})]),
    "realm army unequip": plan(resource="improved armor"),
    "realm army combine": plan(other="Watch", waive="all"),
    "realm army split": plan(after=_OFFICER),
    "realm officer remove": plan(after=_OFFICER, who="Spare"),
    "realm officer ransom": plan(after=[_captured], realm="Beaten", who="Hostage"),
    "realm treasury": plan(bp="5"),
    "realm sell": plan(after=_UNEQUIPPED),
    "scenario generate": plan("empty", second="undead", budget=160),
    "scenario import": plan(name="Copy"),
    "scenario export": plan(scenario="ford"),
    "scenario share": plan(scenario="Spare ||Q||"),
    "scenario delete": plan(scenario="Spare ||Q||"),
    "siege join": plan("tactical", "bystander"),
    "siege next": plan(days=1),
    "siege storm": plan("empty"),
    "siege sack": plan(after=[("siege surrender", {})]),
    "siege wall": plan(hp=5),
    "siege import": plan(name="Copy"),
    "siege redo": plan(after=_undone("siege", "surrender")),
    "siege manage recall": plan("empty", after=[("siege storm", {})]),
    "spell add": plan(dice="2d6"),
    "field reveal": plan(units="Hushlurkers"),
    "spell forget": plan(after=_TAUGHT),
    "unit add": plan(side="Crown"),
    "unit edit": plan(field="strength"),
    "unit place": plan(at="C30"),
    "unit lead": plan(unit="3"),
    "unit buy": plan(
        "bought", "player", after=[("unit sell", {"units": "1"})], troop="Town Militia"
    ),
    "unit sell": plan("bought", "player", units="all"),
    "wall build": plan(at="A5:P5"),
    "wall gate": plan("assault"),
    "wall embankment": plan("assault"),
    "wall edit": plan("assault", field="hp"),
    "wall remove": plan("assault"),
}
