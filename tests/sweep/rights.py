"""All that people other than the GM may change, by the name of a command or of a control.

Anything else that they change is a fault. Someone in another server, or in direct messages, may
change nothing here. The sweep names the player's units, heroes, armies and troops, so the rival,
who has the other side of every game and no part in the realm, may change little.
"""

BATTLE, SEATS, COURSE = "the battle", "the battle's seats", "the battle's course"
WORKSHOP = "more in the workshop", "the workshop"


def each(names, *changes, of=""):
    return {of + name: changes for name in names.split(", ")}


BYSTANDER = {
    **each("battle start, battle import, battle event", "a new battle"),
    **each("scenario generate, gm prepare, help-start", "a new battle"),
    **each("realm found, realm import", "a new realm"),
    **each("campaign start, campaign import", "a new campaign"),
    **each("siege start, siege import", "a new siege"),
    **each("battle join, join", SEATS),
    **each("siege join, siege-join", "the siege's seats"),
    **each("army new, army mount, army import, paste, design-save", "more in the armory"),
    **each("army design", "more in the workshop"),
    **each("turn, answer, alter, named", *WORKSHOP, of="design-"),
    **each("party import, custom", "more in the party"),
    **each("party add", "more in the party", BATTLE),
    **each("scenario import", "more in the shelf"),
}
RIVAL = BYSTANDER | {
    **each("battle order, battle move, orders-verb, orders-target, orders-dial, stance", BATTLE),
    **each("unit buy, unit sell, battle do, procedure, procedure-value", BATTLE),
    **each("ready, concede, end, reopen, battle undo, gm move", SEATS, COURSE),
    **each("siege order, siege-what, siege-where, siege-who", "the siege"),
    **each("siege lift, siege sack, siege-sack, siege-give-up", "the siege's course"),
    **each("campaign-order", "the campaign"),
    **each("data-delete", "the campaign's seats"),
    **each("siege-ready", "the siege's seats"),
}
PLAYER = RIVAL | {
    **each("army delete", "the armory"),
    **each("edit, remove, forget, place, bench, bring", "the party", BATTLE, of="party "),
    **each("battle twist, twist, twist-for, save, save-for, spend", BATTLE),
    **each("step-forward, send-forward", BATTLE),
    "data-delete": (
        BATTLE,
        *(f"the {k}'s seats" for k in ("armory", "campaign", "party", "realm")),
    ),
    **each("siege surrender", "the siege's course"),
    **each("found, govern, muster, supply, march, pay, release", "the campaign", of="campaign "),
    **each("general, engines, camp, halt, transfer, disband", "the campaign", of="campaign army "),
    **each("campaign manage rename", "the campaign"),
    **each("campaign battle", "the campaign", BATTLE),
    **each("realm advance, realm-advance", "the realm's course"),
    **each("building, raise, hire, equip, sell, ships", "the realm", of="realm "),
    **each("add, remove, ransom", "the realm", of="realm officer "),
    **each("station, lead, orders, learn, heal, pay, unequip", "the realm", of="realm army "),
    **each("combine, split, reform, disband", "the realm", of="realm army "),
    **each("learn, equip, mount, station, lead, pay, drink, attend", "the realm", of="realm-"),
    **each("realm march, realm-march", "the realm", BATTLE, "a new battle"),
}
MAY = {"bystander": BYSTANDER, "rival": RIVAL, "player": PLAYER, "outsider": {}, "direct": {}}

STRANGERS = ("outsider", "direct")
PROMOTIONS = {SEATS, "the siege's seats"} | {
    f"a new {kind}" for kind in ("battle", "realm", "campaign", "siege")
}

PINGING = {"battle next", "next", "ready", "gm stepdown", "battle settings"}
PINGING |= {"campaign advance", "campaign-advance", "campaign battle"}
"""What may ping the players whose turn it has become."""
