"""The emblem of each kind of troop, drawn in a square that runs from -50 to 50."""

from bot.core.scene import Icon
from bot.render.brush import CUT, Figure, Pen, arc, flipped, mirrored, path, spikes, turned


def _cut_pair(pen: Pen, numbers: str) -> None:
    pen.polygon(path(numbers), CUT)
    pen.polygon(flipped(path(numbers)), CUT)


def _swords(pen: Pen) -> None:
    sword = mirrored("0,-68 8,-52 7,26 20,26 20,36 5,36 5,52 8,56 5,63")
    for angle in (-45, 45):
        pen.polygon(turned(sword, angle))


def _axes(pen: Pen) -> None:
    pen.line([(0, -44), (0, 45)], 11)
    pen.polygon(mirrored("0,-26 14,-28 28,-48 41,-34 47,-15 41,4 28,18 14,-2 0,-4"))


def _spears(pen: Pen) -> None:
    spear = mirrored("0,-52 13,-18 4.5,-8 4.5,50")
    for x, y in ((-33, 10), (0, 0), (33, 10)):
        pen.polygon([(x + across, min(50, y + down)) for across, down in spear])


def _bow(pen: Pen) -> None:
    limb = list(arc((-36, 0), 48, -70, 70))
    pen.line(limb, 11)
    pen.line([limb[0], (-34, 0), limb[-1]], 4)
    pen.line([(-44, 0), (30, 0)], 8)
    pen.polygon(path("52,0 25,-16 25,16"))


def _horse(pen: Pen) -> None:
    head = "-24,48 -20,30 -6,14 -2,0 -14,4 -28,16 -40,14 -47,2 -28,-24 -16,-34 -14,-50 -2,-39"
    pen.polygon(path(f"{head} 14,-36 30,-22 39,0 42,24 42,48"))
    pen.disc((-15, -18), 4.5, CUT)


def _wolf(pen: Pen) -> None:
    pen.polygon(mirrored("0,-26 14,-26 38,-50 40,-12 49,8 34,14 36,22 18,28 10,48 0,50"))
    _cut_pair(pen, "8,5 29,-9 24,6")
    pen.polygon(mirrored("0,29 8,29 0,40"), CUT)


def _skull(pen: Pen) -> None:
    pen.disc((0, -9), 40)
    pen.polygon(mirrored("0,0 25,10 23,48"))
    pen.polygon(mirrored("0,9 7,24"), CUT)
    for side in (-1, 1):
        pen.disc((side * 17, -5), 12, CUT)
        pen.line([(side * 8, 36), (side * 8, 50)], 5, CUT)


def _magic(pen: Pen) -> None:
    for x, y, size in ((-10, 8, 42), (31, -31, 20), (34, 34, 13)):
        pen.polygon([(x + across, y + down) for across, down in spikes(4, size, size * 0.34)])


def _monster(pen: Pen) -> None:
    horn = "18,-20 30,-28 32,-50 46,-32 47,-14 34,0"
    pen.polygon(mirrored(f"0,-24 {horn} 35,24 22,48 0,50"))
    _cut_pair(pen, "5,4 26,-9 23,7")
    pen.polygon(mirrored("0,20 8,20 13,32 18,20 25,18 17,40 0,40"), CUT)


def _shield(pen: Pen) -> None:
    pen.polygon(mirrored("0,-50 20,-42 42,-40 42,0 33,24 18,40 0,51"))
    pen.line([(0, -28), (0, 28)], 10, CUT)
    pen.line([(-24, -8), (24, -8)], 10, CUT)


def _dagger(pen: Pen) -> None:
    pen.polygon(turned(mirrored("0,66 13,30 12,-16 29,-12 29,-27 7,-29 7,-48 12,-54 6,-63"), 40))


def _club(pen: Pen) -> None:
    pen.polygon(turned(mirrored("0,-60 14,-56 21,-40 17,-10 7,24 7,52 11,60 0,62"), 40))
    for stud in ("19,-48 35,-40 19,-32", "16,-24 31,-14 13,-8"):
        for side in (path(stud), flipped(path(stud))):
            pen.polygon(turned(side, 40))


def _pitchfork(pen: Pen) -> None:
    pen.line(turned([(0, -54), (0, 58)], 35), 10)
    pen.line(turned(path("-23,-52 -23,-20 -13,-8 13,-8 23,-20 23,-52"), 35), 9)


def _crossbow(pen: Pen) -> None:
    limb = list(arc((0, 30), 56, 220, 320))
    pen.line(limb, 12)
    pen.line([limb[0], (0, 20), limb[-1]], 5)
    pen.polygon(mirrored("0,-52 12,-34 6,-34 6,26 10,50 0,50"))


def _sling(pen: Pen) -> None:
    pen.line(path("-10,-24 -42,44 26,8"), 7)
    pen.line(list(arc((14, -14), 27, 60, 210)), 11)
    pen.disc((24, -24), 20)


def _gun(pen: Pen) -> None:
    pen.polygon(turned(path("-44,-20 42,-14 42,-19 52,-19 52,9 42,9 42,4 -44,10 -50,-5"), -22))
    for radius, paint in ((32, CUT), (26, 255), (15, CUT), (7, 255)):
        pen.disc((-8, 22), radius, paint)


def _chariot(pen: Pen) -> None:
    pen.disc((0, 0), 48)
    pen.disc((0, 0), 35, CUT)
    for angle in (0, 60, 120):
        pen.line(turned([(0, -40), (0, 40)], angle), 9)
    pen.disc((0, 0), 13)


def _elephant(pen: Pen) -> None:
    pen.disc((-12, -6), 34)
    pen.disc((22, -16), 22)
    pen.line(path("36,-12 43,8 43,34"), 13)
    for x in (-34, 8):
        pen.line([(x, 0), (x, 34)], 21)
    pen.line(list(arc((16, -14), 17, 80, 230)), 5, CUT)
    pen.disc((30, -20), 4, CUT)


def _wings(pen: Pen) -> None:
    feathers = "50,-44 49,-16 38,-10 45,-6 38,10 26,10 30,18 10,22"
    pen.polygon(mirrored(f"0,-28 7,-22 8,-8 {feathers} 18,46 0,40"))


def _dragon(pen: Pen) -> None:
    jaws = "-50,-6 -22,-22 -8,-30 24,-50 14,-28 46,-36 32,-16 48,-4 38,4 50,22 40,26 46,48"
    pen.polygon(path(f"{jaws} 0,48 8,28 2,16 -34,30 -40,22 -14,6 -46,6"))
    pen.polygon(path("-14,-12 2,-20 0,-9"), CUT)


def _claws(pen: Pen) -> None:
    pen.polygon(mirrored("0,2 14,6 31,32 24,46 0,42"))
    for x, y in ((-37, -2), (-14, -24), (14, -24), (37, -2)):
        pen.disc((x, y), 13)
        pen.polygon([(x - 9, y - 8), (x * 1.2, y - 28), (x + 9, y - 8)])


def _spider(pen: Pen) -> None:
    pen.disc((0, 16), 21)
    pen.disc((0, -14), 13)
    for leg in ("0,-8 24,-26 20,-46", "0,-4 36,-14 46,-30", "0,2 36,6 46,22", "0,8 30,26 30,46"):
        pen.line(path(leg), 7)
        pen.line(flipped(path(leg)), 7)


def _tree(pen: Pen) -> None:
    for lobe in ((-25, -4), (0, -26), (25, -4)):
        pen.disc(lobe, 24)
    pen.polygon(mirrored("0,-10 9,0 8,34 24,50 0,50"))


def _trident(pen: Pen) -> None:
    pen.line([(0, -30), (0, 46)], 10)
    pen.line(path("-30,-26 -30,-2 -18,12 18,12 30,-2 30,-26"), 10)
    for x, y in ((-30, -44), (0, -52), (30, -44)):
        pen.polygon([(x, y), (x + 13, y + 24), (x - 13, y + 24)])


def _holy(pen: Pen) -> None:
    pen.polygon(spikes(8, 52, 28))
    pen.disc((0, 0), 22, CUT)
    pen.disc((0, 0), 14)


def _wheels(pen: Pen) -> None:
    for x in (-28, 28):
        pen.disc((x, 35), 19, CUT)
        pen.disc((x, 35), 14)


def _catapult(pen: Pen) -> None:
    pen.line(path("-44,22 44,22"), 11)
    pen.line(path("16,20 16,-18 40,20"), 9)
    pen.line(path("10,16 -30,-28"), 10)
    pen.disc((-32, -33), 16)
    _wheels(pen)


def _ram(pen: Pen) -> None:
    pen.line(path("-36,24 -22,-34 22,-34 36,24 -36,24"), 9)
    pen.line(path("-42,-4 34,-4"), 16)
    pen.polygon(path("30,-20 52,-12 52,4 30,12"))
    _wheels(pen)


def _tower(pen: Pen) -> None:
    pen.polygon(mirrored("0,-50 8,-50 8,-36 18,-36 18,-50 34,-50 34,-22 25,-16 32,48 0,48"))
    pen.polygon(mirrored("0,10 9,15 11,50 0,50"), CUT)


EMBLEMS: dict[Icon, Figure] = {
    Icon.SWORDS: _swords,
    Icon.AXES: _axes,
    Icon.SPEARS: _spears,
    Icon.BOW: _bow,
    Icon.HORSE: _horse,
    Icon.WOLF: _wolf,
    Icon.SKULL: _skull,
    Icon.MAGIC: _magic,
    Icon.MONSTER: _monster,
    Icon.SHIELD: _shield,
    Icon.DAGGER: _dagger,
    Icon.CLUB: _club,
    Icon.PITCHFORK: _pitchfork,
    Icon.CROSSBOW: _crossbow,
    Icon.SLING: _sling,
    Icon.GUN: _gun,
    Icon.CHARIOT: _chariot,
    Icon.ELEPHANT: _elephant,
    Icon.WINGS: _wings,
    Icon.DRAGON: _dragon,
    Icon.CLAWS: _claws,
    Icon.SPIDER: _spider,
    Icon.TREE: _tree,
    Icon.TRIDENT: _trident,
    Icon.HOLY: _holy,
    Icon.CATAPULT: _catapult,
    Icon.RAM: _ram,
    Icon.TOWER: _tower,
}
