"""Play the demo in a browser and save the README's picture: `uv run python -m docs.screenshot`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.browser import DemoPage
from tests.process.host import Host

PICTURE = Path(__file__).parent / "images" / "demo.png"


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            _, url = await host.demo("--seed", "1")
            async with DemoPage.open(url, width=740, height=1200, scale=1.5) as demo:
                await demo.press("Next")
                await demo.map_width()
                await demo.page.mouse.move(0, 0)
                await demo.latest.screenshot(path=PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
