"""Which servers a process serves, when several share the bot."""

import re
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Shards:
    ids: range
    count: int

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Read "0-3/8", or "2/8" for one shard."""
        if found := re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?/(\d{1,5})", typed.strip(), re.ASCII):
            first, last, count = int(found[1]), int(found[2] or found[1]), int(found[3])
            if first <= last < count:
                return cls(range(first, last + 1), count)
        raise ValueError("write the first and last shard and how many there are, such as 0-3/8")

    def serve(self, guild: int) -> bool:
        return (guild >> 22) % self.count in self.ids


EVERY = Shards(range(1), 1)
