"""What every kind of picture shares."""

from enum import StrEnum


class Scene:
    """Anything that can be drawn. `bot.render` lists the kinds."""

    __slots__ = ()


class Icon(StrEnum):
    SWORDS = "swords"
    AXES = "axes"
    SPEARS = "spears"
    BOW = "bow"
    HORSE = "horse"
    WOLF = "wolf"
    SKULL = "skull"
    MAGIC = "magic"
    MONSTER = "monster"
    SHIELD = "shield"
    DAGGER = "dagger"
    CLUB = "club"
    PITCHFORK = "pitchfork"
    CROSSBOW = "crossbow"
    SLING = "sling"
    GUN = "gun"
    CHARIOT = "chariot"
    ELEPHANT = "elephant"
    WINGS = "wings"
    DRAGON = "dragon"
    CLAWS = "claws"
    SPIDER = "spider"
    TREE = "tree"
    TRIDENT = "trident"
    HOLY = "holy"
    CATAPULT = "catapult"
    RAM = "ram"
    TOWER = "tower"

    @property
    def shoots(self) -> bool:
        return self in (Icon.BOW, Icon.CROSSBOW, Icon.SLING, Icon.GUN, Icon.CATAPULT)
