"""The demo's page in a real browser."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from tests.process.stand_in import PATIENCE

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)

expect.set_options(timeout=PATIENCE * 1000)


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")

    @classmethod
    @asynccontextmanager
    async def open(cls, url, width=1280, height=900, scale=1):
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM)
            page = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            demo = cls(page)
            await demo.visit(url)
            yield demo

    @property
    def latest(self):
        return self.messages.last

    async def visit(self, url):
        await self.page.goto(url)
        await self.settled()

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def press(self, label):
        """Press the newest button with this label, and wait for a new message."""
        async with self._answered():
            await self.messages.get_by_role("button", name=label).last.click()

    async def run(self, command):
        """Type a slash command that needs no options, and wait for a new message."""
        async with self._answered():
            await self.page.locator("#channel-composer-input").press_sequentially(f"/{command}")
            await self.page.get_by_role("option", name=f"/{command}").click()
            await self.page.locator("#channel-composer [type=submit]:visible").click()

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled()

    async def map_width(self):
        """Give the width of the newest picture once the browser has decoded it."""
        picture = self.messages.locator(".component-gallery img").last
        return await picture.evaluate("async img => (await img.decode(), img.naturalWidth)")

    @asynccontextmanager
    async def _answered(self):
        before = await self.latest.get_attribute("data-message-id")
        yield
        await expect(self.latest).not_to_have_attribute("data-message-id", before)
        await self.settled()
