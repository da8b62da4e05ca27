"""What the manual lets people other than the GM change, by the name of a command or a control.

Anything else that they change is a fault. A change is named by `changes.py`, and "battle" is the
one in the caller's channel. Someone in another server may change nothing here.
"""


def each(names, *changes, of=""):
    return [(of + name, changes) for name in names.split(", ")]


_DOMAINS, _STORES = ("realm", "campaign", "siege"), ("party", "armory", "shelf", "workshop")

# privacy.md: their id leaves their seats, heroes, troops and nations.
ERASING = each(
    "data-delete",
    *(f"{kind}: own seat" for kind in ("battle", "another battle", *_DOMAINS)),
    *("battle: story", "another battle: story", "private battle: story", "campaign: own side"),
    *(f"{kind}: own entries" for kind in _STORES),
)

# Anyone in the server: gm.md, armies.md, spotlight.md, scenarios.md and sieges.md
ANYONE = [
    *ERASING,
    *each("realm found, realm import", "new realm"),
    *each("campaign start, campaign import", "new campaign"),
    *each("siege start, siege import", "new siege"),
    *each("siege join, siege-join", "siege: own seat"),
    *each("army new, army mount, army import, paste, design-save", "armory: own entries"),
    *each("army design", "workshop: own entries"),
    *each("turn, answer, alter, named", "workshop: own entries", of="design-"),
    *each("party add, party import, custom", "party: own entries"),
    *each("scenario import", "shelf: own entries"),
]
IN_A_FREE_CHANNEL = [
    *each("battle start, battle import, battle event", "new battle"),
    *each("scenario generate, gm prepare, help-start", "new battle"),
    *each("battle settings", "party: own entries"),
]
AT_A_BATTLE = [
    *each("battle join, join", "battle: own seat"),
    *each("party add", "battle: story"),
]

# Whoever has a side in the battle: playing.md and before-and-after.md
COMMANDER = [
    *each("battle order, battle move, battle undo, stance", "battle: own side"),
    *each("verb, target, dial", "battle: own side", of="orders-"),
    *each("unit buy, unit sell, unit lead", "battle: own side"),
    *each("battle do, procedure, procedure-whom, procedure-value", "battle: own side"),
    *each("ready", "battle: readiness", "battle: turn"),
]
# gm.md, on rivals
WITH_NO_REFEREE = [
    *each("battle undo, agree-undo", "battle: readiness", "battle: turn"),
    *each("battle settings", "battle: clock", "battle: readiness"),
    *each("gm move", "battle: place"),
    *each("concede", "battle: turn"),
]
ONCE_RIVALS_HAVE_A_WINNER = [
    *each("end, reopen, gm reopen", "battle: end"),
    *each(
        "battle start, battle import, scenario generate, help-start", "battle: end", "new battle"
    ),
    *each("realm march, realm-march", "battle: end", "new battle"),
    *each("battle do, procedure", "battle: other side", "battle: rest"),  # The casualties
]

# The ruler of a nation, who is also in command of a side of the siege: campaigns.md and sieges.md
RULER = [
    *each("found, govern, muster, supply, march", "campaign: own side", of="campaign "),
    *each("general, engines, camp, halt", "campaign: own side", of="campaign army "),
    *each("transfer, disband", "campaign: own side", of="campaign army "),
    *each("campaign manage rename, campaign-order", "campaign: own side"),
    *each("siege order, siege-what, siege-where, siege-who", "siege: own side"),
    *each("siege-ready", "siege: readiness", "siege: turn"),
    *each("siege-give-up, siege-end", "siege: turn", "siege: end"),
]
BESIEGER = each("siege lift, siege sack, siege-sack", "siege: turn", "siege: end")
GARRISON = each("siege surrender", "siege: turn")

# The sweep names the player's hero, troop, army and nation, so only they may do these.
OWNER = [
    *each("army delete", "armory: own entries"),
    *each("edit, remove, forget", "party: own entries", of="party "),
    *each("campaign pay, campaign release", "campaign: own side", "campaign: other side"),
]
HERO = [
    *each("edit, remove, place, bench, bring", "battle: story", of="party "),
    *each("battle twist, twist, twist-for, roll, typed-roll", "battle: story"),
    *each("save, save-for, spend, step-forward, send-forward", "battle: story"),
]
SENDING = [
    *each("campaign battle", "campaign: rest", "battle: own side", "battle: rest"),
    *each("realm march, realm-march", "realm: rest", "battle: own side", "battle: rest"),
]
# realm.md
MEMBER = [
    *each("realm advance, realm-advance", "realm: turn"),
    *each("building, raise, hire, equip, sell, ships", "realm: rest", of="realm "),
    *each("add, remove, ransom", "realm: rest", of="realm officer "),
    *each("station, lead, orders, learn, heal, pay, unequip", "realm: rest", of="realm army "),
    *each("combine, split, reform, disband", "realm: rest", of="realm army "),
    *each("learn, equip, mount, station, lead, pay, drink, attend", "realm: rest", of="realm-"),
    *each("realm-retry", "realm: rest"),
]
MARCHING_OUT = each("realm march, realm-march", "realm: rest", "new battle")

# Manage Server
MANAGER = [
    *each("gm takeover", "battle: GMs", "private battle: GMs"),
    *each("army delete, army new, army import, paste", "armory: others' entries"),
    *each(
        "edit, remove, forget, import", "party: own entries", "party: others' entries", of="party "
    ),
    *each("custom", "party: others' entries"),
    *each("share, delete", "shelf: own entries", "shelf: others' entries", of="scenario "),
    *each("domain-delete", *(f"deleted {kind}" for kind in _DOMAINS)),
    *each("data-delete", *(f"deleted {kind}" for kind in ("battle", *_DOMAINS, *_STORES))),
    *(
        (f"{kind} manage member", (f"{kind}: GMs", f"{kind}: own seat", f"{kind}: others' seats"))
        for kind in _DOMAINS
    ),
]
MANAGING_A_BATTLE = [
    *each("edit, remove, place, bench, bring", "battle: story", of="party "),
    *each("set-aside", "battle: end"),
]

_ANYWHERE = {
    "bystander": [],
    "admin": MANAGER,
    "rival": RULER + BESIEGER,
    "player": RULER + GARRISON + OWNER + MEMBER,
}
_IN_A_FREE_CHANNEL = {"player": MARCHING_OUT}
_AT_A_BATTLE = {"admin": MANAGING_A_BATTLE, "player": HERO}


def allowed(who, what, standing):
    return {change for name, may in _rights(who, standing) if name == what for change in may}


def _rights(who, standing):
    """To all but its GM, a battle that is being prepared in private leaves its channel free."""
    if who in STRANGERS:
        return ERASING * (who == "direct")
    rights = ANYONE + _ANYWHERE[who]
    rival = standing.seated and not standing.refereed
    rights += ONCE_RIVALS_HAVE_A_WINNER * (rival and standing.decided)
    if not standing.running:
        return rights + IN_A_FREE_CHANNEL + _IN_A_FREE_CHANNEL.get(who, [])
    rights += AT_A_BATTLE + _AT_A_BATTLE.get(who, [])
    rights += (COMMANDER + SENDING * (who == "player")) * standing.seated
    return rights + WITH_NO_REFEREE * rival


STRANGERS = ("outsider", "direct")
PROMOTIONS = {"battle: GMs", "battle: own seat", "siege: own seat"} | {
    f"new {kind}" for kind in ("battle", *_DOMAINS)
}
"""After one of these, someone is no longer who this table says."""

PINGING = {"battle next", "next", "ready", "agree-undo", "gm stepdown", "battle settings"}
PINGING |= {"campaign advance", "campaign-advance", "campaign battle"}
"""What may ping the players whose turn it has become."""
