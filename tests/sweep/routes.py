"""The way to each control that a command's usual plan does not reach, such as a second page."""

from collections.abc import Callable
from typing import NamedTuple

from tests.sweep.plans import Plan, plan
from tests.sweep.server import marked


class Step(NamedTuple):
    control: str
    label: str = ""
    """Part of the label of the button or the option, unless the first will do."""

    def uses(self, name, parts):
        """Give each button, or menu with a choice, that takes this step."""
        return [
            (part, None if each is part else [each["value"]])
            for part in parts
            for each in part.get("options", [part])
            if name == self.control and self.label in each["label"]
        ]


class Route(NamedTuple):
    command: str
    steps: list[Step]
    plan: Plan | None
    start: Callable | None = None
    """Gives the command's reply, where that is not an ordinary one."""


def route(way, plan=None, start=None):
    """Read "command > control > control: label". A form is a step after what opens it."""
    command, *steps = way.split(" > ")
    return Route(command, [Step(*step.split(": ")) for step in steps], plan, start)


def _many(command, count, **options):
    """Do a command over and over, with names that escaping makes twice as long."""
    return [(command, {"name": marked(f"{n} {'*' * 50}"), **options}) for n in range(count)]


def _event(pick, **options):
    return [("battle event", {"pick": pick, **options})]


def _army(way, *after):
    return route(f"realm army show > {way}", plan("empty", "player", after=after))


def _guard(figure, value):
    return "realm edit", {"figure": f"{marked('Guard')} {figure}", "value": value}


def _board(way, *after, scene="tactical", by="gm"):
    return route(f"battle show > {way}", plan(scene, by, after=after))


def _siege(way, *after, by="gm"):
    return route(f"siege show > {way}", plan("empty", by, after=after))


async def _second_hero(server):
    player = server.people["player"]
    await server.must("player", "tactical", "party add", name=marked("Osk"), player=player)


async def _rivals_play(server):
    for who in "player", "rival":
        await server.people[who].press(await server.must(who, "rivals", "battle show"), "Ready")


async def _damaged(server):
    server.damage("tactical")
    with server.club.expect_errors():
        return await server.people["gm"].run("battle show", channel=server.channels["tactical"])


_CROWDS = [("unit add", {"troop": "26x 10 archers", "side": side}) for side in ("Crown", "Horde")]
_OUTCOME = (*_event("6"), ("battle outcome", {"result": "success"}))
_BUILT = "realm building", {"buildings": "Smith, Stable, Barracks, Alchemist"}
_OFFICER = "realm officer add", {"name": marked("Spare")}
_POTIONS = "realm equip", {"army": "Guard", "resource": "healing potions", "waive": "all"}
_FAILED_LEVY = [
    _BUILT,
    _OFFICER,
    ("realm edit", {"figure": "loyalty", "value": "0"}),
    ("realm raise", {"troop": "warrior 2", "name": marked("Levy"), "roll": 1}),
    ("realm advance", {"months": 1}),
]
_OMENS = "\n".join(f"Omen {n}: {'Crows gather. ' * 40}" for n in range(8)).encode()
_ROSTER = ("Name,Kind\n" + "".join(f"{n} {'*' * 50},infantry\n" for n in range(30))).encode()
_SAVES = "Str 10, Dex 10, Con 10, Int 10, Perc 10, Will 10, Cha 10"
_HEROES = _many("party add", 15, level=20, modifiers=_SAVES)
_DESIGNED = "army design" + " > design-turn: Next" * 3

ROUTES = [
    route("battle show > set-aside", start=_damaged),
    *(_board(f"orders > {tool}", by="player") for tool in ("stance", "plans", "catch-up")),
    _board("orders > orders-units: All > orders-dial", scene="kingdom", by="player"),
    _board("orders > orders-units: All > orders-verb: attack", scene="kingdom", by="player"),
    _board("orders > orders-units > orders-verb: attack > orders-targets", *_CROWDS, by="player"),
    _board("procedures > procedure: post > procedure-page", *_CROWDS, by="player"),
    _board("procedures > procedure: budget > procedure-whom > procedure-value"),
    _board("save > save-for", _second_hero, *_event("18"), by="player"),
    _board("step-forward > send-forward", *_event("6", who="choice")),
    _board("run > run-count", *_event("6", how="montage")),
    _board("ready", scene="rivals", by="player"),
    _board("run > left-out", _second_hero, *_event("6", who=marked("Mira"))),
    _board("again", *_event("18")),
    _board("accept", *_OUTCOME),
    _board("skip", *_OUTCOME),
    _board("other-unit > accept-for", *_OUTCOME),
    _board("outcome > final", ("battle settings", {"events": 1}), scene="spotlight"),
    _board("next: One round"),
    _board("unveil", scene="private"),
    route("battle twist > spend", plan("spotlight", "player", pick="Selfless Protector")),
    route("battle twist > miss", plan("spotlight", pick="Obscurement")),
    route("help > help-start", plan("empty")),
    route("battle undo > agree-undo", plan("rivals", "player", after=[_rivals_play])),
    route(f"{_DESIGNED} > design-names > design-named"),
    route(f"{_DESIGNED} > design-save"),
    route("help > help", plan(topic="damage")),
    route("party show > party", plan(after=_HEROES)),
    route("party tables > tables", plan(after=[("party import", {"file": ("a.txt", _OMENS)})])),
    route("army list > troops", plan(after=[("army import", {"file": ("a.csv", _ROSTER)})])),
    route(
        "scenario list > scenarios", plan(after=_many("scenario save", 10, about="Crows. " * 25))
    ),
    route(
        "spell list > spells", plan(after=_many("spell add", 8, unit="1", kind="area", dice="1d6"))
    ),
    _army("realm-march"),
    _army("realm-equip: Shields"),
    _army("realm-mount", _BUILT),
    _army("realm-lead", _OFFICER),
    _army("realm-drink", _POTIONS),
    _army("realm-pay", _guard("arrears", "1")),
    _army("realm-learn", _guard("tactics earned", "1")),
    route("realm show > realm-page", plan(after=_many("realm enter", 7, troop="warrior 2"))),
    route("realm show > realm-retry", plan("empty", "player", after=_FAILED_LEVY)),
    _siege("siege-storm"),
    _siege("siege-ready", ("siege post", {}), by="player"),
    _siege("siege-orders > siege-ask > siege-give-up", by="player"),
    _siege("siege-end", ("siege lift", {}), ("siege undo", {}), by="rival"),
    _siege(
        "siege-orders > siege-what: countermine > siege-where > siege-units",
        ("siege add", {"troop": "Archers", "side": "Garrison", "copies": 26}),
        by="player",
    ),
]


async def _ordered(server):
    await server.must("player", "tactical", "battle order", units="1", do="hold")


async def _sold(server):
    await server.must("player", "bought", "unit sell", units="all")


UNUSUAL = [
    route("data export", plan("tactical", "admin", what="server")),
    route("data delete > data-delete", plan("tactical", "admin", what="server")),
    route("data delete > data-delete", plan("tactical", "admin", what="ended battles")),
    route("realm manage delete > domain-delete"),
    route("siege manage delete > domain-delete"),
    route("gm takeover", plan("private", "admin", private=True)),
    route("battle settings", plan("rivals", "player", deadline=24)),
    route("battle settings", plan("empty", "bystander", d20=True)),
    route("battle undo", plan("tactical", "player", after=[_ordered])),
    route("battle do", plan("tactical", "player", what="post a unit", unit="1", value="M30")),
    route("unit lead", plan("bought", "player", after=[_sold], name="Mira")),
    route("siege order", plan("empty", "player", do="dig a countermine", at="3")),
    route("roll", plan("spotlight", "player", dice="d20", hero="Mira", rolled=20)),
]
"""Uses of a command, other than its plan's, in which somebody's rights or secrets are at stake."""
