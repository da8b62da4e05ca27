"""A machine that hosts the bot: it starts real processes in a folder of its own."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from tests.process.stand_in import PATIENCE, TOKEN, StandIn

LAUNCHER = Path(__file__).with_name("launch.py")

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def family(pid):
    """List a process's children and theirs, on Linux."""
    children = []
    with suppress(OSError):  # A thread or a child may end meanwhile.
        for each in Path(f"/proc/{pid}/task").glob("*/children"):
            children += each.read_text().split()
    return children + [kin for child in children for kin in family(child)]


class Process:
    def __init__(self, child, log):
        self.child = child
        self._log = log
        self.may_log_faults = False

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    async def says(self, pattern):
        """Wait until the output matches, and give the matching text."""
        async with asyncio.timeout(PATIENCE):
            while True:
                ended = self.child.returncode is not None
                if found := re.search(pattern, self.output):
                    return found[0]
                assert not ended, f"the process ended without saying {pattern!r}:\n{self.output}"
                await asyncio.sleep(0.05)

    async def exit_code(self):
        return await asyncio.wait_for(self.child.wait(), PATIENCE)

    async def kill(self):
        if self.child.returncode is None:
            self.child.kill()
        await self.exit_code()


class Host:
    def __init__(self, folder):
        self.folder = folder
        self.database = folder / "data" / "bannerfall.db"
        self.discord = StandIn()
        self.processes = []

    @classmethod
    @asynccontextmanager
    async def open(cls, folder):
        host = cls(folder)
        async with host.discord.server:
            try:
                yield host
            finally:
                for process in host.processes:
                    await process.kill()

    async def launch(self, *arguments, python=sys.executable, **settings):
        """Start `bannerfall` with only these settings, where it can reach only the stand-in."""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(("DISCORD_", "BANNERFALL_"))
        }
        log = self.folder / f"process-{len(self.processes)}.log"
        with log.open("wb") as output:
            child = await asyncio.create_subprocess_exec(
                *(python, "-I", LAUNCHER, str(self.discord.url), *arguments),
                cwd=self.folder,
                env=inherited | {"BANNERFALL_DB": str(self.database)} | settings,
                stdout=output,
                stderr=output,
            )
        self.processes.append(Process(child, log))
        return self.processes[-1]

    async def serve(self, python=sys.executable, **settings):
        """Start the bot with a good token, and wait until it is connected."""
        process = await self.launch(python=python, DISCORD_TOKEN=TOKEN, **settings)
        await process.says("connected to Gateway")
        return process

    async def command(self, *arguments):
        """Run a command such as `backup` to its end, and give its status and output."""
        process = await self.launch(*map(str, arguments))
        return await process.exit_code(), process.output

    async def demo(self, *arguments):
        """Start the demo, and give its process and the address of its page."""
        process = await self.launch("demo", "--no-browser", "--db", "demo.db", *arguments)
        return process, await process.says(r"http://127\.0\.0\.1\S+(?=\s)")
