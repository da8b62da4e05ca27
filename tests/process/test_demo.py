"""`bannerfall demo` as a real process, and its page in a real browser."""

import pytest
from playwright.async_api import expect

from tests.process.browser import CHROMIUM, DemoPage
from tests.process.host import posix_only

in_a_browser = pytest.mark.skipif(not CHROMIUM, reason="no chromium or google-chrome on PATH")


@in_a_browser
async def test_a_battle_is_played_in_the_page_and_kept_for_next_time(host):
    process, url = await host.demo()
    async with DemoPage.open(url) as demo:
        await expect(demo.messages).to_have_count(1)
        await expect(demo.latest).to_contain_text("Crown: @Ann and @Bob")
        assert await demo.map_width() >= 550

        await demo.press("One round")
        await expect(demo.latest).to_contain_text("Round 1")

        await demo.view_as("Ann")
        await demo.run("battle next")
        await expect(demo.latest).to_contain_text("Only you can see this")

        await process.kill()
        process, url = await host.demo()
        await demo.visit(url)
        await expect(demo.messages).to_have_count(1)
        await expect(demo.latest).to_contain_text("Round 1")
        await demo.press("One round")
        await expect(demo.latest).to_contain_text("Round 2")

    assert not host.database.exists(), "the demo touched the real bot's database"
    assert host.discord.logins == 0


@posix_only
async def test_it_opens_a_browser_and_stops_cleanly(host):
    browser = host.folder / "browser"
    browser.write_text('#!/bin/sh\necho "Opened $1"\n')
    browser.chmod(0o755)
    process = await host.launch("demo", "--db", "demo.db", BROWSER=str(browser))
    await process.says(r"Opened http://127\.0\.0\.1")

    process.child.terminate()
    assert await process.exit_code() == 0
    assert "WARNING" not in process.output


async def test_a_port_in_use_exits_with_advice(host):
    taken = str(host.discord.url.port)
    process = await host.launch("demo", "--no-browser", "--db", "demo.db", "--port", taken)
    assert await process.exit_code() == 1
    assert "Try another --port" in process.output
