"""One side of a siege: its troops, its standing orders and its tunnels."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.core import names
from bot.core.model import Model, Name
from bot.rules.fortifications.walls import FRONT_WIDTH, RAMP_WIDTH
from bot.rules.hosts.host import Company, Count, Host

GATE = 0
ENGINEERING = 4
STRETCHES = range(1, FRONT_WIDTH // RAMP_WIDTH + 1)
"""The wall is numbered in stretches, each as wide as one embankment or one mine."""

Place = Annotated[int, Field(ge=GATE, le=STRETCHES[-1])]
Stretch = Annotated[int, Field(ge=STRETCHES[0], le=STRETCHES[-1])]
Feet = Annotated[int, Field(ge=0, le=1000)]


def place_name(place: int) -> str:
    return "the gate" if place == GATE else f"stretch {place}"


class Job(StrEnum):
    EMBANKMENT = "embankment"
    MINE = "mine"
    COUNTERMINE = "countermine"
    BLOCKADE = "blockade"


class Task(Model):
    """One unit at one job. A blockade has no stretch."""

    job: Job
    stretch: Stretch | None = None
    unit: Name

    @model_validator(mode="after")
    def _placed(self) -> Self:
        if (self.job is Job.BLOCKADE) != (self.stretch is None):
            raise ValueError("every job but a blockade has a stretch")
        return self

    def __str__(self) -> str:
        return f"the {self.job}" + (f" at stretch {self.stretch}" if self.stretch else "")


class Plan(Model):
    """A side's standing orders."""

    aim: Place | None = None
    """What the besiegers bombard, or what the garrison repairs first."""
    by_night: bool = False
    carcasses: bool = False
    tasks: Annotated[list[Task], Field(max_length=20)] = []
    orders_given: Count = 0

    def task(self, job: Job, stretch: int | None = None) -> Task | None:
        return next((t for t in self.tasks if (t.job, t.stretch) == (job, stretch)), None)

    def drop(self, job: Job, stretch: int | None = None) -> None:
        self.tasks = [task for task in self.tasks if (task.job, task.stretch) != (job, stretch)]

    def keep(self, then: Self, now: Self) -> None:
        """Take over whatever was ordered between two other plans."""
        if then.orders_given == now.orders_given:
            return
        for setting in ("aim", "by_night", "carcasses", "orders_given"):
            if getattr(then, setting) != getattr(now, setting):
                setattr(self, setting, getattr(now, setting))
        self.tasks = [task for task in self.tasks if task in now.tasks or task not in then.tasks]
        for task in now.tasks:
            if task not in then.tasks:
                self.assign(task)

    def assign(self, task: Task) -> None:
        """Put a unit on a job, in place of its last job and of that job's last unit."""
        self.drop(task.job, task.stretch)
        self.tasks = [*(other for other in self.tasks if other.unit != task.unit), task]


class Tunnel(Model):
    feet: Feet = 0
    needed: Annotated[int, Field(ge=1, le=1000)]
    found: bool = False
    """Whether the enemy knows of it."""


class Army(Model):
    """One side: its troops, its orders and its tunnels, which are mines or countermines."""

    side: Name
    host: Host
    mustered: Count = 0
    """The soldiers that it has had in all."""
    engineering: Annotated[int, Field(ge=-10, le=50)] = ENGINEERING
    """What its engineers add to each unit's Knowledge (engineering) checks."""
    plan: Plan = Field(default_factory=Plan)
    tunnels: dict[Stretch, Tunnel] = {}

    def unit(self, typed: str) -> Company:
        return names.find(typed, self.host.standing, "unit", lambda company: company.name)

    def worker(self, job: Job, stretch: int | None = None) -> Company | None:
        if not (task := self.plan.task(job, stretch)):
            return None
        return next((each for each in self.host.standing if each.name == task.unit), None)

    def idle(self) -> list[Company]:
        busy = {task.unit for task in self.plan.tasks}
        return [company for company in self.host.standing if company.name not in busy]

    def from_afar(self) -> Self:
        """Leave out the tunnels that the enemy has not found, and who digs them."""
        found = {stretch: tunnel for stretch, tunnel in self.tunnels.items() if tunnel.found}
        tasks = [
            task
            for task in self.plan.tasks
            if task.job not in (Job.MINE, Job.COUNTERMINE) or task.stretch in found
        ]
        plan = self.plan.model_copy(update={"tasks": tasks, "orders_given": 0})
        return self.model_copy(update={"tunnels": found, "plan": plan})
