"""The tactics that an army can learn. It follows one at a time."""

from enum import StrEnum

from bot.rules.armies.traits import Figure, If, Power, Trait, dv, morale, om, plus


class Tactic(StrEnum):
    STANDARD = "standard"
    WITHDRAW = "withdraw"
    CAUTIOUS_COMBAT = "cautious combat"
    CAVALRY_EXPERTS = "cavalry experts"
    DEFENSIVE_WALL = "defensive wall"
    DIRTY_FIGHTERS = "dirty fighters"
    EXPERT_FLANKERS = "expert flankers"
    FALSE_RETREAT = "false retreat"
    FULL_DEFENSE = "full defense"
    RELENTLESS_BRUTALITY = "relentless brutality"
    SIEGEBREAKER = "siegebreaker"
    SNIPER_SUPPORT = "sniper support"
    SPELLBREAKER = "spellbreaker"
    TAUNT = "taunt"


COMMON = (Tactic.STANDARD, Tactic.WITHDRAW)
"""Every army knows these, and they do not count toward its limit."""

TACTICS = {
    Tactic.STANDARD: Trait("No modifiers"),
    Tactic.WITHDRAW: Trait("Leave by an opposed Morale check, at -2 OM and DV", (om(-2), dv(-2))),
    Tactic.CAUTIOUS_COMBAT: Trait("-2 OM, +2 on Morale checks", (om(-2), morale(2))),
    Tactic.CAVALRY_EXPERTS: Trait("+2 OM against armies on foot", (om(2, If.FOE_ON_FOOT),)),
    Tactic.DEFENSIVE_WALL: Trait("-2 OM, +2 DV", (om(-2), dv(2))),
    Tactic.DIRTY_FIGHTERS: Trait("+6 OM in one Melee phase of the battle"),
    Tactic.EXPERT_FLANKERS: Trait("+2 OM, -2 DV", (om(2), dv(-2))),
    Tactic.FALSE_RETREAT: Trait("Once: skip an attack, then +6 OM and DV against the target"),
    Tactic.FULL_DEFENSE: Trait("-4 OM, +4 DV", (om(-4), dv(4))),
    Tactic.RELENTLESS_BRUTALITY: Trait("+4 OM, -4 DV", (om(4), dv(-4))),
    Tactic.SIEGEBREAKER: Trait(
        "After a hit, a second check wrecks the target's engines", powers=(Power.BREAKS_ENGINES,)
    ),
    Tactic.SNIPER_SUPPORT: Trait("+2 damage in melee", (plus(Figure.DAMAGE, 2, If.MELEE),)),
    Tactic.SPELLBREAKER: Trait("+4 DV against spellcasters", (dv(4, If.FOE_CASTS),)),
    Tactic.TAUNT: Trait(
        "The target checks Morale or takes -2 OM and DV against it", powers=(Power.TAUNTS,)
    ),
}
