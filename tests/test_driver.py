"""The driver shows what a user would see, and catches what Discord would refuse."""

import asyncio
import io
import logging

import discord
import pytest
from discord import app_commands, ui

from tests import limits


@pytest.fixture
def answering(club):
    """Run a command that answers with the given coroutine."""

    async def run(answer):
        @club.bot.tree.command()
        async def probe(interaction: discord.Interaction):
            await answer(interaction)

        await club.bot.tree.sync()
        return await club.gm.run("probe")

    return run


def layout(*items):
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    return view


async def test_a_deleted_placeholder_is_no_part_of_the_reply(answering):
    async def answer(interaction):
        await interaction.response.defer()
        await interaction.delete_original_response()
        await interaction.followup.send("No such unit.", ephemeral=True)

    reply = await answering(answer)
    assert (reply.text, reply.private) == ("No such unit.", True)


async def test_a_reply_holds_every_message_with_its_files(answering):
    async def answer(interaction):
        picture = ui.MediaGallery(discord.MediaGalleryItem("attachment://a.png", description="Map"))
        await interaction.response.defer()
        await interaction.followup.send(
            view=layout(ui.TextDisplay("One"), picture),
            file=discord.File(io.BytesIO(b"png"), "a.png"),
        )
        await interaction.followup.send("Two", ephemeral=True)

    reply = await answering(answer)
    assert (reply.text, reply.private) == ("One\nTwo", False)
    assert (reply.files, reply.alt) == ({"a.png": b"png"}, "Map")


async def test_menus_buttons_and_modals_are_used_by_label(club, answering):
    class Form(ui.Modal, title="Rename"):
        name = ui.Label(text="New name", component=ui.TextInput())

        async def on_submit(self, interaction):
            await interaction.response.send_message(self.name.component.value)

    class Panel(ui.View):
        @ui.select(placeholder="Which unit?", options=[discord.SelectOption(label="1 Archers")])
        async def unit(self, interaction, select):
            await interaction.response.edit_message(content=select.values[0])

        @ui.button(label="Rename", emoji="⚔️")
        async def rename(self, interaction, button):
            await interaction.response.send_modal(Form())

    await club.bot.remove_cog("Dispatch")  # It takes every press to be one of the game's.
    panel = await answering(lambda i: i.response.send_message("Orders", view=Panel()))
    assert (panel.buttons, panel.options("unit")) == (["Rename"], ["1 Archers"])
    assert (await club.gm.choose(panel, "unit", "Archers")).text == "1 Archers"
    form = await club.gm.press(panel, "Rename")
    assert (await club.gm.submit(form, {"New name": "Bows"})).text == "Bows"


async def say_nothing(interaction):
    pass


async def think_for_ever(interaction):
    await interaction.response.defer()


async def log_an_error(interaction):
    logging.getLogger("probe").error("Broken")
    await interaction.response.send_message("Fine")


async def omit_alt_text(interaction):
    await interaction.response.send_message(file=discord.File(io.BytesIO(b"png"), "a.png"))


async def send_a_huge_file(interaction):
    data = io.BytesIO(bytes(limits.FILE_SIZE + 1))
    await interaction.response.send_message(file=discord.File(data, "a.json"))


async def use_a_symbol_as_emoji(interaction):
    await interaction.response.send_message(view=layout(ui.ActionRow(ui.Button(emoji="→"))))


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (say_nothing, "unanswered"),
        (think_for_ever, "unanswered"),
        (log_an_error, "Broken"),
        (omit_alt_text, "alt text"),
        (send_a_huge_file, "too large"),
        (use_a_symbol_as_emoji, "bad emoji"),
    ],
)
async def test_a_faulty_reply_fails_the_test(answering, answer, complaint):
    with pytest.raises(AssertionError, match=complaint):
        await answering(answer)


async def test_a_test_can_expect_an_error(club, answering):
    with club.expect_errors() as errors:
        await answering(log_an_error)
    assert errors == ["Broken"]


@pytest.mark.parametrize("names", [["Archers"] * 26, ["A" * 101]])
async def test_suggestions_that_do_not_fit_fail_the_test(club, names):
    async def suggest(interaction, typed):
        return [app_commands.Choice(name=name, value="1") for name in names]

    @club.bot.tree.command()
    @app_commands.autocomplete(unit=suggest)
    async def probe(interaction: discord.Interaction, unit: str):
        pass

    await club.bot.tree.sync()
    with pytest.raises(AssertionError, match="choice"):
        await club.gm.complete("probe", "unit")


def test_a_command_over_the_budget_fails_the_test():
    option = {"name": "unit", "description": "x" * 100}
    subcommand = {"name": "show", "options": [option] * 10}
    with pytest.raises(AssertionError, match="8000"):
        limits.check_command({"name": "battle", "options": [subcommand] * 8})


async def test_the_bot_keeps_nothing_of_a_private_reply(club):
    before = asyncio.all_tasks()
    assert (await club.gm.run("help")).private
    assert asyncio.all_tasks() == before
