"""Spadework: embankments, mines and countermines."""

from bot.core.checks import Check, Modifier, total
from bot.core.soldier import ability_modifier
from bot.rules.fortifications.engines import EngineKind
from bot.rules.fortifications.walls import FALL, Front
from bot.rules.hosts.host import Company
from bot.rules.siege import masonry
from bot.rules.siege.army import STRETCHES, Army, Job, Task, Tunnel
from bot.rules.siege.blows import Fighter, strike
from bot.rules.siege.diary import Diary
from bot.rules.siege.state import Siege
from bot.rules.tactical.damage import expected

BANK_DC, BANK_FEET, BANK_COVER = 12, 2, 4
DIG_DC, DIG_FEET = 14, 10
MINE_LENGTH, SHELTERED_MINE_LENGTH, COUNTERMINE_LENGTH = 120, 80, 60
EARSHOT, LISTEN_DC, LISTENING_POST = 60, 20, 2
TUNNEL_ROUNDS = 20


def sheds(siege: Siege) -> int:
    engines = siege.besiegers.host.engines
    return sum(engine.kind is EngineKind.SHED for engine in engines if engine.hp)


def sheltered(siege: Siege) -> list[int | None]:
    """List the stretches whose builders have a shed. Those who were sent first get them."""
    tasks = siege.besiegers.plan.tasks
    return [task.stretch for task in tasks if task.job is Job.EMBANKMENT][: sheds(siege)]


def tunnel_at(siege: Siege, army: Army, stretch: int) -> Tunnel:
    """Give an army's tunnel as it stands or, if there is none, as it would begin."""
    mine = SHELTERED_MINE_LENGTH if sheds(siege) else MINE_LENGTH
    needed = mine if army.side == siege.besiegers.side else COUNTERMINE_LENGTH
    return army.tunnels.get(stretch) or Tunnel(needed=needed)


def spare_hands(army: Army) -> Company | None:
    """Pick the idle unit that can best be spared: foot before horse, and spears before bows."""

    def worth(company: Company) -> tuple[bool, bool, int]:
        soldier = army.host.soldier(company)
        shoots = any(arm.range and "thrown" not in arm.traits for arm in soldier.weapons)
        return soldier.mount is not None, shoots, -company.count

    return min(army.idle(), key=worth, default=None)


def _engineering(diary: Diary, army: Army, company: Company, dc: int) -> tuple[bool, str]:
    """Roll a unit's own skill, or its wits under the army's engineers if that is better."""
    soldier = army.host.soldier(company)
    wit = Modifier(ability_modifier(soldier.intelligence), "Int")
    bonus = [wit, Modifier(army.engineering, "engineers")]
    if soldier.engineering is not None and soldier.engineering > total(bonus):
        bonus = [Modifier(soldier.engineering, "engineering")]
    return diary.skill(Check([*bonus, *company.on_rolls], "DC", [Modifier(dc)]))


def _shoot_at(diary: Diary, builders: Company) -> None:
    siege, sums = diary.siege, list[str]()
    target = Fighter.of(siege.besiegers.host, builders)
    # Of the units of one troop, only the strongest could have the best volley.
    best = {c.troop: c for c in sorted(siege.garrison.host.standing, key=lambda c: c.power)}
    volleys = (
        Fighter.of(siege.garrison.host, each).attacks(target, missiles=True, cover=BANK_COVER)
        for each in best.values()
    )
    if volley := max(volleys, key=expected, default=None):
        diary.shot += (fallen := strike(volley, builders, diary.dice, sums))
        diary.detail(f"{builders.name} lose {fallen} to missiles from the wall.", *sums)


def _heap(diary: Diary, front: Front, stretch: int) -> None:
    army = diary.siege.besiegers
    if not (builders := army.worker(Job.EMBANKMENT, stretch)):
        return
    rose, working = _engineering(diary, army, builders, BANK_DC)
    height = min(front.wall.height, masonry.bank(front, stretch) + BANK_FEET * rose)
    masonry.set_bank(front, stretch, height)
    diary.detail(f"The embankment at stretch {stretch} stands {height} ft high.", working)
    if stretch not in sheltered(diary.siege):
        _shoot_at(diary, builders)
    if height == front.wall.height:
        army.plan.drop(Job.EMBANKMENT, stretch)
        diary.turning(f"The embankment at stretch {stretch} reaches the top of the wall.")


def _dig(diary: Diary, army: Army, job: Job, stretch: int) -> None:
    if not (diggers := army.worker(job, stretch)):
        return
    tunnel = army.tunnels[stretch] = tunnel_at(diary.siege, army, stretch)
    if tunnel.feet < tunnel.needed:
        gained, working = _engineering(diary, army, diggers, DIG_DC)
        tunnel.feet = min(tunnel.needed, tunnel.feet + DIG_FEET * gained)
        text = f"The {job} at stretch {stretch} is {tunnel.feet} ft long."
        diary.detail(text, working, known_to=None if tunnel.found else (army.side,))


def _listen(diary: Diary, stretch: int, mine: Tunnel) -> None:
    garrison = diary.siege.garrison
    host = garrison.host
    if mine.found or mine.needed - mine.feet > EARSHOT or not host.standing:
        return
    ears = max(ability_modifier(host.soldier(each).wisdom) for each in host.standing)
    posts = sum(task.job is Job.COUNTERMINE for task in garrison.plan.tasks)
    bonus = [Modifier(ears, "Wis"), Modifier(LISTENING_POST * posts, "countermines")]
    mine.found, working = diary.skill(Check(bonus, "DC", [Modifier(LISTEN_DC)]))
    # The roll would tell one side of the mine and the other of the countermines.
    diary.detail(f"The garrison listens at stretch {stretch}.", working, known_to=())
    if mine.found:
        left = mine.needed - mine.feet
        diary.turning(f"The garrison hears picks: a mine is {left} ft from stretch {stretch}.")
        if not garrison.worker(Job.COUNTERMINE, stretch) and (diggers := spare_hands(garrison)):
            garrison.plan.assign(Task(job=Job.COUNTERMINE, stretch=stretch, unit=diggers.name))


def _fight(diary: Diary, miners: Company, guards: Company) -> tuple[bool, str, list[str]]:
    """Trade blows until a unit has lost a quarter of its strength. Say whether the miners won."""
    siege, sums = diary.siege, list[str]()
    one, other = Fighter.of(siege.besiegers.host, miners), Fighter.of(siege.garrison.host, guards)
    before = [(each, each.count, each.strength * 3 / 4) for each in (miners, guards)]
    for _ in range(TUNNEL_ROUNDS):
        blows = one.attacks(other, missiles=False), other.attacks(one, missiles=False)
        strike(blows[0], guards, diary.dice, sums)
        strike(blows[1], miners, diary.dice, sums)
        if any(broken := [each.strength <= nerve for each, _, nerve in before]):
            break
    losses = " and ".join(f"{each.name} lose {count - each.count}" for each, count, _ in before)
    return broken == [False, True], losses, sums


def _meet(diary: Diary, stretch: int, mine: Tunnel) -> None:
    besiegers, garrison = diary.siege.armies
    counter, guards = garrison.tunnels.get(stretch), garrison.worker(Job.COUNTERMINE, stretch)
    if not (counter and counter.feet and guards) or counter.feet + mine.feet < mine.needed:
        return
    mine.found, won, sums = True, False, list[str]()
    text = f"A countermine breaks into the mine at stretch {stretch}."
    if miners := besiegers.worker(Job.MINE, stretch):
        won, losses, sums = _fight(diary, miners, guards)
        text += f" In the dark, {losses}."
    if not won:
        _abandon(besiegers, Job.MINE, stretch)
    _abandon(garrison, Job.COUNTERMINE, stretch)
    diary.turning(f"{text} {'The miners dig on' if won else 'The mine is destroyed'}.", *sums)


def _abandon(army: Army, job: Job, stretch: int) -> None:
    army.tunnels.pop(stretch, None)
    army.plan.drop(job, stretch)


def _fire(diary: Diary, front: Front, stretch: int, mine: Tunnel) -> None:
    besiegers, garrison = diary.siege.armies
    text = f"A mine is fired, and the whole of stretch {stretch} comes down."
    # Nobody mans a stretch that is under bombardment, breached, or known to be undermined.
    unsafe = mine.found or besiegers.plan.aim == stretch or stretch in masonry.breached(front)
    watch = [each for each in garrison.host.standing if not garrison.host.soldier(each).mount]
    if watch and not unsafe:
        unit = watch[stretch % len(watch)]
        text += f" {unit.name} fall with it, and lose {unit.harm(FALL)}."
    masonry.set_all(front, stretch, 0)
    _abandon(besiegers, Job.MINE, stretch)
    _abandon(garrison, Job.COUNTERMINE, stretch)
    diary.turning(text)


def labour(diary: Diary) -> None:
    """Do a day's work at every stretch."""
    siege = diary.siege
    if not siege.front:
        return
    for stretch in STRETCHES:
        _heap(diary, siege.front, stretch)
        _dig(diary, siege.besiegers, Job.MINE, stretch)
        _dig(diary, siege.garrison, Job.COUNTERMINE, stretch)
        if mine := siege.besiegers.tunnels.get(stretch):
            _meet(diary, stretch, mine)
        if mine and siege.besiegers.worker(Job.MINE, stretch):
            if mine.feet >= mine.needed:
                _fire(diary, siege.front, stretch, mine)
            else:
                _listen(diary, stretch, mine)
