"""The track in words, for screen readers."""

from collections.abc import Iterable, Iterator

from bot.core.scene import Stage, Stop, TrackHero, TrackScene
from bot.core.wording import plural
from bot.render import alt


def _tally(stops: Iterable[Stop]) -> str:
    """Count stops by how they stand, as in "3 won, 1 lost"."""
    stages = [stop.stage for stop in stops]
    order = Stage.WON, Stage.LOST, Stage.PASSED, Stage.OPEN, Stage.AHEAD
    return ", ".join(f"{stages.count(stage)} {stage}" for stage in order if stage in stages)


def event(number: int, stop: Stop, with_heroes: bool) -> str:
    who = f" ({', '.join(stop.heroes)})" if with_heroes and stop.heroes else ""
    return f"{number} {stop.title}".rstrip() + f", {stop.stage}{who}"


def record(hero: TrackHero) -> str:
    luck = "" if hero.luck is None else f"Luck {hero.luck}"
    return ", ".join(filter(None, (hero.name, hero.post, luck, plural(hero.events, "event"))))


def standing(scene: TrackScene) -> tuple[str, str, str]:
    """Tell the count of events, the tide and the Final Confrontation."""
    leader = "heroes" if scene.tide > 0 else "enemy"
    tide = f"The tide favours the {leader} by {abs(scene.tide)}" if scene.tide else "Even tide"
    final = f"Final Confrontation: {scene.final}, {plural(scene.complications, 'complication')}"
    return f"Events: {_tally(scene.stops) or 'none'}", tide, final


def _drafts(scene: TrackScene) -> Iterator[list[str]]:
    summary, tide, final = standing(scene)
    met = scene.met

    def draft(latest: int, with_heroes: bool, party: str) -> list[str]:
        events = "; ".join(event(*each, with_heroes) for each in met[-latest:])
        return list(filter(None, (summary, events, tide, final, party if scene.heroes else "")))

    records = f"Heroes: {'; '.join(map(record, scene.heroes))}"
    names = f"Heroes: {', '.join(hero.name for hero in scene.heroes)}"
    yield draft(len(met), True, records)
    for party in (records, names, plural(len(scene.heroes), "hero", "es")):
        for latest in (len(met), 6):
            yield draft(latest, False, party)


def of(scene: TrackScene) -> str:
    """Say how the events went and how the battle stands, in the most detail that fits."""
    return alt.first_to_fit(scene, _drafts(scene))
