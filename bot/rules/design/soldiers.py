"""The base soldier: a class, a level, a people and a kit, worked out into a stat block."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.core.scene import Icon
from bot.core.soldier import Background, Mount, Saves, Size, Soldier, Weapon, ability_modifier
from bot.core.spell import Prepared, Spell
from bot.rules.design.classes import BASIC_SPREAD, CLASSES, HEROIC_SPREAD, PEOPLES, Class, cr_of
from bot.rules.design.gear import ARMORS, MISSILES, NONE, SHIELDS, SMALL_DICE, WEAPONS, Kit

DAILY_USES = 2
THROWS, ARROWS = 2, 20
_ICONS = {"crossbow": Icon.CROSSBOW, "bow": Icon.BOW, "sling": Icon.SLING, "axe": Icon.AXES}
_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


@dataclass(frozen=True)
class Build:
    calling: str
    level: int
    people: str
    kit: Kit
    mount: Mount | None = None

    @property
    def rules(self) -> Class:
        return CLASSES[self.calling]

    @property
    def bab(self) -> int:
        return int(self.level * self.rules.bab)

    @property
    def small(self) -> bool:
        return PEOPLES[self.people].size is Size.SMALL

    @cached_property
    def scores(self) -> dict[str, int]:
        """Deal out the spread, with Dexterity first for bowmen who cast no spells."""
        order = self.rules.abilities.split()
        if self.kit.bowmen and not self.rules.spells:
            order.sort(key=lambda ability: ability != "dex")
        scores = dict(zip(order, HEROIC_SPREAD if self.rules.heroic else BASIC_SPREAD, strict=True))
        scores[order[0]] += self.level // 4
        for ability, change in PEOPLES[self.people].changes.items():
            scores[order[0] if ability == "best" else ability] += change
        return scores

    def bonus(self, ability: str) -> int:
        return ability_modifier(self.scores[ability])

    @cached_property
    def feats(self) -> tuple[str, ...]:
        """Take, as far as its feats go, those that suit its arms and that it qualifies for."""
        fighter, fights = self.calling == "fighter", not self.rules.spells
        shoots, nimble = fights and self.kit.bowmen, self.scores["dex"] >= 13
        rides = fights and self.mount and not shoots
        wanted = {
            "Weapon Finesse": self.calling == "rogue",
            "Point-Blank Shot": shoots,
            "Rapid Shot": shoots and nimble and "crossbow" not in self.kit.missile,
            "Precise Shot": shoots,
            "Mounted Combat": rides,
            "Ride-by Attack": rides,
            "Spirited Charge": rides,
            "Weapon Focus": fights and self.bab,
            "Weapon Specialization": fighter and self.level >= 4,
            "Power Attack": fights and not shoots and self.bab and self.scores["str"] >= 13,
            "Toughness": True,
            "Dodge": nimble,
            "Improved Initiative": True,
            "Far Shot": shoots,
        }
        count = (self.level + 1) // 2 + (self.people == "human") + fighter * (1 + self.level // 2)
        return tuple(feat for feat, suits in wanted.items() if suits)[:count]

    def weapon(self, name: str) -> Weapon:
        arm, kit = (WEAPONS | MISSILES)[name], self.kit
        main = name == (kit.missile if kit.bowmen else kit.weapon)
        grade, brawn = kit.weapon_grade * main, self.bonus("str")
        plus = max(0, grade - 1)
        deft = arm.range or ("Weapon Finesse" in self.feats and name in ("dagger", "rapier"))
        aim = self.bonus("dex" if deft else "str") + self.small + max(plus, bool(grade))
        aim += (main and "Weapon Focus" in self.feats) - 2 * (kit.shielded == "tower")
        if "bow" in name:
            brawn = 0 if "crossbow" in name else min(0, brawn)
        elif "two-handed" in arm.traits:
            brawn = max(brawn, brawn * 3 // 2)
        damage = brawn + plus + 2 * (main and "Weapon Specialization" in self.feats)
        slow = "crossbow" in name or name == "sling"
        attacks = range(self.bab, 0, -5)[: 1 if slow else 4] or [0]
        return Weapon(
            name=f"+{plus} {name}" if plus else name,
            attack=tuple(each + aim for each in attacks),
            damage=(SMALL_DICE[arm.dice] if self.small else arm.dice)
            + f"{damage:+}" * bool(damage),
            threat=arm.threat,
            critical=arm.critical,
            range=arm.range,
            ammunition=THROWS if "thrown" in arm.traits else ARROWS,
            traits=arm.traits,
            rounds=arm.rounds,
        )

    @property
    def hit_points(self) -> int:
        """Average dice, of which a heroic class has the first in full."""
        die, level, first = self.rules.hit_die, self.level, self.rules.heroic
        rolled = die * first + (level - first) * (die + 1) // 2 + level * self.bonus("con")
        return max(level, rolled) + max(3, level) * ("Toughness" in self.feats)

    @property
    def saves(self) -> Saves:
        grace = max(0, self.bonus("cha")) * (self.calling == "paladin" and self.level > 1)
        good, poor = 2 + self.level // 2, self.level // 3
        bases = {save: good if save in self.rules.good_saves else poor for save in _SAVES}
        return Saves(**{save: bases[save] + self.bonus(by) + grace for save, by in _SAVES.items()})

    @property
    def speed(self) -> int:
        feet = PEOPLES[self.people].speed + 10 * (self.calling == "barbarian")
        burdened = ARMORS[self.kit.armor].weight in ("medium", "heavy") and self.people != "dwarf"
        return {20: 15, 30: 20, 40: 30}[feet] if burdened else feet

    def spells(self, book: Sequence[Spell]) -> tuple[Prepared, ...]:
        ability, (start, every) = self.rules.abilities[:3], self.rules.spell_pace
        highest = min(max(1, (self.level + start) // every), self.scores[ability] - 10)
        return tuple(
            Prepared(
                spell=spell,
                uses=DAILY_USES if spell.level else None,
                caster_level=self.level,
                dc=10 + spell.level + self.bonus(ability),
            )
            for spell in book
            if spell.name in self.rules.spells and spell.level <= highest
        )

    @property
    def icon(self) -> Icon:
        if self.mount or self.rules.spells:
            return Icon.HORSE if self.mount else Icon.MAGIC
        main = self.kit.missile if self.kit.bowmen else self.kit.weapon
        polearm = {"brace", "reach"}.intersection(WEAPONS[self.kit.weapon].traits)
        usual = self.rules.icon or (Icon.SPEARS if polearm else Icon.SWORDS)
        return next((icon for word, icon in _ICONS.items() if word in main), usual)

    def soldier(self, book: Sequence[Spell]) -> Soldier:
        kit, people, armor = self.kit, PEOPLES[self.people], ARMORS[self.kit.armor]
        nimble, dodge = min(self.bonus("dex"), armor.most_dexterity), "Dodge" in self.feats
        worn = armor.ac + max(0, kit.armor_grade - 1) * bool(armor.ac) + SHIELDS[kit.shielded][1]
        cmb = self.bab + self.bonus("str") - self.small
        drilled = self.calling if self.calling in ("fighter", "barbarian") else "other"
        return Soldier(
            name=f"{self.people} {self.calling} {self.level}",
            icon=self.icon,
            cr=cr_of(self.level, self.rules.heroic),
            schooling="heroic" if self.rules.heroic else "npc",
            hit_dice=self.level,
            hit_die=self.rules.hit_die,
            hit_points=self.hit_points,
            size=people.size,
            darkvision=people.darkvision,
            speed=self.speed,
            ac=10 + worn + nimble + dodge + self.small + people.natural_armor,
            agility=max(0, nimble) + dodge,
            armor=armor.weight,
            shield=kit.shielded,
            bab=self.bab,
            cmb=cmb,
            cmd=10 + cmb + nimble + dodge,
            saves=self.saves,
            background=Background.model_validate({"calling": drilled}),
            feats=self.feats,
            weapons=tuple(self.weapon(each) for each in (kit.weapon, kit.missile) if each != NONE),
            sneak_attack=f"{(self.level + 1) // 2}d6" if self.calling == "rogue" else "0",
            fearless=self.calling == "paladin" and self.level >= 3,
            spells=self.spells(book),
            mount=self.mount,
            strength=self.scores["str"],
            dexterity=self.scores["dex"],
            constitution=self.scores["con"],
            intelligence=self.scores["int"],
            wisdom=self.scores["wis"],
            charisma=self.scores["cha"],
        )
