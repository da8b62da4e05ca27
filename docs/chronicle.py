"""Play the ford and save the manual's strength chart: `uv run python -m docs.chronicle`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.driver import Club

PICTURE = Path(__file__).parent / "images" / "chronicle.png"


async def chart(database: Path) -> bytes:
    async with Club.open(database) as club:
        board = await club.gm.run("battle start", scenario="ford")
        while "Next" in board.buttons:
            board = await club.gm.press(board, "Next")
        return (await club.gm.run("battle chronicle")).files["chart.png"]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        PICTURE.write_bytes(asyncio.run(chart(Path(folder) / "bannerfall.db")))
