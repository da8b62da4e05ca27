"""All that people other than the GM may change, by a command or by a button's name.

Anything else that they change is a fault. Someone in another server, or in direct messages, may
change nothing here. The sweep always names the player's units, heroes, armies and troops.
"""

BATTLE, SEATS, PARTY = "the battle", "the battle's seats", "the party"
WORKSHOP = "a new workshop", "the workshop"


def each(names, *changes):
    return dict.fromkeys(names.split(", "), changes)


BYSTANDER = {
    **each(
        "battle start, battle import, scenario generate, battle event, gm prepare", "a new battle"
    ),
    **each("realm found, realm import", "a new realm"),
    **each("campaign start, campaign import", "a new campaign"),
    **each("siege start, siege import", "a new siege"),
    **each("battle join, join", SEATS),
    **each("siege join, siege-join", "the siege's seats"),
    **each("army new, army mount, army import, paste, design-save", "more in the armory"),
    **each("army design, design-turn, design-answer, design-alter, design-named", *WORKSHOP),
    **each("party import, custom", "more in the party"),
    **each("party add", "more in the party", BATTLE),
    **each("scenario import", "more in the shelf"),
}
RIVAL = BYSTANDER | {
    **each("battle order, battle move, orders-verb, orders-target, orders-dial, stance", BATTLE),
    **each("unit buy, unit sell, battle do, procedure-value", BATTLE),
    **each("concede", "the battle's course"),
    **each("siege order, siege-what, siege-where, siege-who", "the siege"),
}
RULING = (
    *(f"army {name}" for name in ("general", "engines", "camp", "halt", "transfer", "disband")),
    *("found", "govern", "muster", "supply", "march", "pay", "release", "manage rename"),
)
PLAYER = RIVAL | {
    **each("battle twist, twist, save", BATTLE),
    **{f"campaign {name}": ["the campaign"] for name in RULING},
    **each("army delete", "the armory"),
    **each("party edit, party remove, party forget", PARTY, BATTLE),
}
MAY = {"bystander": BYSTANDER, "rival": RIVAL, "player": PLAYER, "outsider": {}, "direct": {}}

STRANGERS = ("outsider", "direct")
PROMOTIONS = {SEATS, "the siege's seats"} | {
    f"a new {kind}" for kind in ("battle", "realm", "campaign", "siege")
}

PINGING = {
    "battle next",
    "next",
    "ready",
    "gm stepdown",
    "campaign advance",
    "campaign-advance",
    "campaign battle",
}
"""What may ping the players whose turn it has become."""
