"""Special abilities. One that scales has a rating, such as the highest level of its spells."""

from bot.rules.armies.traits import (
    Figure,
    If,
    Per,
    Power,
    Trait,
    Wound,
    dv,
    morale,
    nerve,
    om,
    plus,
)

_UNFEELING = (Wound.FEAR, Wound.PARALYSIS, Wound.POISON)
_LIFELESS = (*_UNFEELING, Wound.DISEASE)
_MENDING = (plus(Figure.HEALING, 0.5, per=Per.RATING),)
_HOURLY = "healing by the hour, outside a battle"
_SMITING = plus(Figure.D4, 1, If.MELEE, If.FOE_UNDEAD)

_GROUPS: dict[str, Trait] = {
    "bleed, ability damage, ability drain, burn, discovery, rogue talent": Trait(
        "1d6 more in the phase after it deals melee damage", inflicts=Wound.BLEED
    ),
    "poison": Trait("1d6 more in the phase after it deals damage", inflicts=Wound.POISON),
    "paralysis, petrification, stunning fist, whirlwind": Trait(
        "Each hit costs the target 1 DV", inflicts=Wound.PARALYSIS
    ),
    "vortex": Trait("Each hit on an army in water costs it 1 DV", inflicts=Wound.PARALYSIS),
    "energy drain": Trait(
        "A hit costs the target 1 OM and DV",
        inflicts=Wound.DRAIN,
        by_hand="a second battle within 24 hours",
    ),
    "disease": Trait(
        "A hit infects the target",
        inflicts=Wound.DISEASE,
        by_hand="the daily penalty and its cure, after the battle",
    ),
    "fear": Trait("A hit forces a Morale check, or the target cowers", inflicts=Wound.FEAR),
    "unnatural aura": Trait("Fear, to animals and their riders", inflicts=Wound.DREAD),
    "breath weapon, bomb": Trait(
        "Ranged attacks, and +1d4 damage", (plus(Figure.D4, 1),), (Power.RANGED,)
    ),
    "pounce, powerful charge, trample, animal companion, eidolon": Trait(
        "+1 OM", (om(1),), stacks=True
    ),
    "rake, rend": Trait("+1 damage", (plus(Figure.DAMAGE, 1),), stacks=True),
    "significant defense, damage reduction, resistance": Trait(
        "+10 DV against armies that cannot overcome it", (dv(10, If.FOE_FOILED),)
    ),
    "spellcasting": Trait(
        "Its highest spell level on OM and DV",
        (om(1, per=Per.RATING), dv(1, per=Per.RATING)),
        (Power.CASTS, Power.MAGICAL),
    ),
    "ranged spells": Trait("Its attack spells reach beyond touch", powers=(Power.RANGED,)),
    "spell resistance": Trait("+6 DV against spellcasters", (dv(6, If.FOE_CASTS),)),
    "evasion": Trait("Halves a foe's spell bonus and breath damage", powers=(Power.EVADES,)),
    "fast healing": Trait("Heals half its rating each phase", _MENDING, by_hand=_HOURLY),
    "regeneration": Trait(
        "Heals half its rating each phase, and rises if no foe is left",
        _MENDING,
        (Power.REGENERATES,),
        by_hand=_HOURLY,
    ),
    "ferocity": Trait("Fights one more Melee phase when beaten", powers=(Power.FEROCIOUS,)),
    "undead": Trait("+2 DV; no disease, fear, paralysis or poison", (dv(2),), immune=_LIFELESS),
    "construct": Trait("No disease, fear, paralysis or poison", immune=_LIFELESS),
    "plant": Trait("No fear, paralysis or poison", immune=_UNFEELING),
    "mindless": Trait("Never fails Morale; no tactics or strategy", powers=(Power.MINDLESS,)),
    "incorporeal": Trait(
        "Only magic harms it, by half; ignores armor; always withdraws",
        (om(1, If.HOME_GROUND),),
        (Power.INCORPOREAL, Power.IGNORES_ARMOR, Power.SLIPS_AWAY),
    ),
    "swarm": Trait(
        "Half damage, but half as much again from magic; ignores armor; always withdraws",
        powers=(Power.SWARM, Power.IGNORES_ARMOR, Power.SLIPS_AWAY),
    ),
    "invisibility": Trait(
        "-2 OM and DV to foes that cannot see it, who cannot stop it leaving",
        (plus(Figure.FOE_OM, -2), plus(Figure.FOE_DV, -2)),
        (Power.INVISIBLE,),
    ),
    "flight": Trait("Out of melee reach unless it attacks; over city walls", powers=(Power.FLIES,)),
    "climb": Trait("Fortifications count a quarter less", powers=(Power.CLIMBS,)),
    "burrow": Trait(
        "Spends a phase digging under a fortification", powers=(Power.BURROWS,), ploys=("burrow",)
    ),
    "earth glide": Trait(
        "Ignores fortifications",
        powers=(Power.IGNORES_WALLS, Power.BURROWS),
        by_hand="a fortification of neither earth nor stone",
    ),
    "teleportation": Trait(
        "Ignores fortifications; always withdraws",
        powers=(Power.IGNORES_WALLS, Power.SLIPS_AWAY),
        by_hand="its travel",
    ),
    "amphibious": Trait(
        "Ignores moats, and fights on land", powers=(Power.SWIMS,), by_hand="its travel"
    ),
    "aquatic": Trait(
        "+1 OM and DV against armies afloat, -2 OM against those ashore",
        (om(1, If.FOE_AFLOAT), dv(1, If.FOE_AFLOAT), om(-2, If.FOE_ASHORE)),
    ),
    "mobility": Trait(
        "+1 OM on its own terrain",
        (om(1, If.HOME_GROUND),),
        by_hand="giving it the ground “home terrain”",
    ),
    "rock throwing": Trait(
        "Ranged attacks, at +4 damage",
        (plus(Figure.DAMAGE, 4, If.RANGED),),
        (Power.RANGED, Power.HURLS),
    ),
    "rock catching": Trait(
        "+1 DV against ranged attacks, +2 against rocks and engines",
        (dv(1, If.RANGED), dv(1, If.RANGED, If.FOE_HURLS)),
    ),
    "grab": Trait(
        "Its target has -2 against rout and to withdraw",
        (plus(Figure.FOE_MORALE, -2, If.ROUT), plus(Figure.FOE_MORALE, -2, If.WITHDRAWING)),
    ),
    "trip": Trait("Its target has -1 DV in melee", (plus(Figure.TARGET_DV, -1, If.MELEE),)),
    "darkvision": Trait("Sees in the dark", powers=(Power.DARKVISION, Power.LOW_LIGHT)),
    "low-light vision": Trait("Sees in dim light", powers=(Power.LOW_LIGHT,)),
    "blindsight": Trait(
        "No OM or DV penalty from darkness, invisibility or weather", powers=(Power.BLINDSIGHT,)
    ),
    "blindsense, scent, tremorsense": Trait(
        "Half the OM and DV penalties of darkness, invisibility and weather", powers=(Power.KEEN,)
    ),
    "light blindness": Trait(
        "-2 OM and DV in bright light", (om(-2, If.BRIGHT), dv(-2, If.BRIGHT))
    ),
    "light sensitivity": Trait(
        "-1 OM and DV in bright light", (om(-1, If.BRIGHT), dv(-1, If.BRIGHT))
    ),
    "cannibalize": Trait(
        "Feeds on the fallen", by_hand="1 less consumption in a week that it wins"
    ),
    "create spawn": Trait(
        "Heals twice its ACR on destroying a living army of its size or more",
        powers=(Power.SPAWNS,),
        by_hand="raising a new army instead",
    ),
    "create sandstorm": Trait("Raises a sandstorm", ploys=("sandstorm",)),
    "alchemy": Trait("One free healing draught a battle", ploys=("alchemy",)),
    "brew potion": Trait("Supplies potions", by_hand="buying them without the building"),
    "poison use": Trait("Uses poison safely", powers=(Power.HANDLES_POISON,)),
    "poison resistance": Trait("Half its rating off poison damage"),
    "rage": Trait("Can rage", ploys=("rage",)),
    "inspire courage": Trait("Heartens itself or an ally", ploys=("inspire courage",)),
    "challenge": Trait("Can challenge one army", ploys=("challenge",)),
    "order": Trait("+1 DV against the army that it challenged", (dv(1, If.CHOSEN),)),
    "mount": Trait("+1 OM, +1 DV", (om(1), dv(1))),
    "tactician": Trait("Knows one more tactic"),
    "channel positive, lay on hands": Trait(
        "+1d4 melee damage to undead, or heals itself", (_SMITING,), ploys=("channel",)
    ),
    "channel negative": Trait(
        "+1d4 melee damage to the living, or heals itself if undead",
        (plus(Figure.D4, 1, If.MELEE, If.FOE_LIVING),),
        ploys=("channel",),
    ),
    "wild shape": Trait("Changes shape", by_hand="trading its spellcasting for the form's ability"),
    "bravery": Trait("Its rating against fear and rout", nerve(1, Per.RATING)),
    "armor training": Trait("Full speed in medium armor", by_hand="its speed"),
    "weapon specialization": Trait("+2 OM for a phase", ploys=("weapon specialization",)),
    "judgment": Trait(
        "Picks a judgment each phase",
        ploys=("destruction", "protection", "healing", "smiting"),
    ),
    "track": Trait(
        "Its ACR to stop a withdrawal and against ambush; sees through fog",
        (morale(1, If.PURSUING, per=Per.ACR), dv(1, If.AMBUSHED, per=Per.ACR)),
        (Power.TRACKS,),
    ),
    "flurry of blows": Trait(
        "+1 OM in the first Melee phase, then +2", (om(1, If.FIRST_MELEE), om(2, If.LATER_MELEE))
    ),
    "ki pool": Trait("Its attacks are magical", powers=(Power.MAGICAL,)),
    "smite evil": Trait("Can smite for one Melee phase", ploys=("smite evil",)),
    "aura of courage": Trait(
        "Never afraid and never routs", powers=(Power.NEVER_ROUTS,), immune=(Wound.FEAR,)
    ),
    "divine health": Trait("No disease", immune=(Wound.DISEASE,)),
    "mercy": Trait("Cures one ally's disease after the battle"),
    "favored enemy": Trait(
        "+1 OM against one type of creature",
        (om(1, If.FOE_FAVORED),),
        by_hand="setting its “favored type”",
    ),
    "combat style": Trait("+1 OM in melee or at range", ploys=("melee style", "ranged style")),
    "favored terrain": Trait("Halves a foe's bonuses for ground", powers=(Power.FAVORS_TERRAIN,)),
    "hunter's bond": Trait("+1 OM to itself or an ally", ploys=("hunter's bond",)),
    "sneak attack": Trait(
        "+1 OM in ambush, on the flanks or after a false retreat", (om(1, If.SNEAKING),)
    ),
    "trap sense": Trait(
        "Half its ACR to wreck engines", (plus(Figure.SIEGEBREAKING, 0.5, per=Per.ACR),)
    ),
    "shield ally": Trait("+1 DV", (dv(1),)),
    "hex": Trait("Heals half its ACR once", ploys=("hex",)),
}

ABILITIES = {name: trait for group, trait in _GROUPS.items() for name in group.split(", ")}
RATED = ("spellcasting", "fast healing", "regeneration", "bravery", "poison resistance")
